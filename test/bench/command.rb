# frozen_string_literal: true

# The command's speed and memory beside Prism's and Ruby's, on the library of the Ruby that runs this.
# script/bench runs it; docs/performance.md gives the method.

require "etc"
require "fileutils"
require "json"
require "prism"
require "rbconfig"
require "shellwords"
require "tmpdir"

# Takes turns between the things compared, so that a busy spell on the machine slows them alike.
module Stopwatch
  ROUNDS = Integer(ENV.fetch("ROUNDS", 15))

  module_function

  # The shortest wall-clock time of each job, in seconds.
  def best(rounds: ROUNDS, **jobs)
    Array.new(rounds) { jobs.values.map { |job| time(&job) } }.transpose.map(&:min)
  end

  def time
    start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    yield
    Process.clock_gettime(Process::CLOCK_MONOTONIC) - start
  end
end

# Prints one table row for each target.
class CommandBenchmark
  MB = 1_000_000.0
  LARGE_FILE = 50 * MB
  COPIES = 8

  def initialize(command, files, scratch)
    @command = command
    @files = files
    @sources = files.map { |file| File.read(file, encoding: "UTF-8") }
    @size = @sources.sum(&:bytesize) / MB
    @scratch = scratch
    @list = write("files.txt", files.join("\n"))
  end

  def run
    puts "#{@files.size} files, #{@size.round(1)} MB; Ruby #{RUBY_VERSION}, Prism #{Prism::VERSION}; " \
         "#{Etc.nprocessors} cores\n\n| What | Measured | Ratio | Target |\n|---|---|---|---|"
    %i[one_core two_threads printing small_file large_file many_files].each { |part| send(part) }
  end

  private

  def one_core
    ours, from_files, from_memory = Stopwatch.best(
      ours: on_library("check"),
      from_files: -> { @files.each { |file| Prism.profile_file(file) } },
      from_memory: -> { @sources.each { |source| Prism.profile(source) } }
    )
    row("`check -j1` against `Prism.profile_file`", speeds(ours, from_files), from_files / ours,
        "at least 1.5")
    row("`check -j1` against `Prism.profile`", speeds(ours, from_memory), from_memory / ours, "at least 1")
  end

  def two_threads
    one, two = Stopwatch.best(one: on_folder("-j1"), two: on_folder("-j2"))
    row("`check -j2` against `-j1`", times(two, one), one / two, "at least 1.7")
  end

  def printing
    check, json, unparse = Stopwatch.best(check: on_library("check"),
                                          json: on_library("parse", "--format", "json"),
                                          unparse: on_library("unparse"))
    row("Time of `parse --format json` over `check`", times(json, check), json / check, "at most 4")
    row("Time of `unparse` over `check`", times(unparse, check), unparse / check, "at most 4")
  end

  def small_file
    file = @files.sort_by { |path| File.size(path) }[@files.size / 2]
    ours, ruby = process_times([@command, "check", file], [RbConfig.ruby, "-c", file])
    row("`check` of #{File.size(file)} bytes against `ruby -c`", times(ours, ruby), ruby / ours,
        "at least 10")
  end

  def large_file
    code = @sources.grep_v(/^__END__$/).join("\n")
    file = write("large.rb", code * (LARGE_FILE / code.bytesize).ceil)
    peak = peak_memory(file)
    size = File.size(file) / MB
    row("Peak memory over the size of a large file", "#{peak.round} MB for #{size.round} MB", peak / size,
        "at most 12")
  end

  def many_files
    few, many = ["#{folder}/0", folder].map { |path| peak_memory(path) }
    row("Peak memory on #{COPIES} times the files", "#{many.round(1)} and #{few.round(1)} MB", many / few,
        "no growth")
  end

  # COPIES folders, each with every file.
  def folder
    @folder ||= File.join(@scratch, "folder").tap do
      COPIES.times do |copy|
        @sources.each_with_index { |text, index| write("folder/#{copy}/#{index}.rb", text) }
      end
    end
  end

  def write(name, text)
    path = File.join(@scratch, name)
    FileUtils.mkdir_p(File.dirname(path))
    File.binwrite(path, text)
    path
  end

  # Starting a process from Ruby takes longer than the shortest of these.
  def process_times(*commands)
    report = File.join(@scratch, "times.json")
    system("hyperfine", "--shell=none", "--runs=300", "--export-json", report, *commands.map(&:shelljoin),
           %i[out err] => File::NULL, exception: true)
    JSON.load_file(report).fetch("results").map { |result| result.fetch("median") }
  end

  def peak_memory(path)
    report = File.join(@scratch, "memory.txt")
    execute("time", "--format=%M", "--output=#{report}", @command, "check", "-j1", path)
    Integer(File.read(report)) * 1024 / MB
  end

  def on_folder(threads, path = folder) = -> { rubynode("check", threads, path) }
  def on_library(*arguments) = -> { rubynode(*arguments, "-j1", "--files-from", @list) }
  def rubynode(*arguments) = execute(@command, *arguments)
  def execute(*command) = system(*command, out: File::NULL, exception: true)

  def speeds(*seconds) = "#{seconds.map { |time| (@size / time).round }.join(" and ")} MB/s"
  def times(*seconds) = "#{seconds.map { |time| (time * 1000).round(time < 0.01 ? 2 : 0) }.join(" and ")} ms"

  def row(what, measured, ratio, target)
    puts("| #{what} | #{measured} | #{format("%.2f", ratio)} | #{target} |")
  end
end

files = Dir["#{ARGV.first || RbConfig::CONFIG["rubylibprefix"]}/**/*.rb"]
files = files.select { |file| File.file?(file) && Prism.parse_file_success?(file) }
Dir.mktmpdir { |scratch| CommandBenchmark.new(ENV.fetch("RUBYNODE"), files, scratch).run }
