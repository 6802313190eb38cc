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
  ROUNDS = Integer(ENV.fetch("ROUNDS", 21))

  module_function

  # The wall-clock seconds of two jobs, in the round whose ratio is the median.
  def compare(first, second) = typical { [time(&first), time(&second)] }

  def typical(&) = Array.new(ROUNDS, &).sort_by { |first, second| first / second }[ROUNDS / 2]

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
  COPIES = 4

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
    ours, prism = Stopwatch.compare(on_library("check"), -> { @files.each { Prism.profile_file(_1) } })
    row("`check -j1` against `Prism.profile_file`", speeds(ours, prism), prism / ours, "at least 2.4")
    stock, prism = Stopwatch.compare(stock_check, -> { @files.each { Prism.profile_file(_1) } })
    row("The same for the stock Bison and Flex build", speeds(stock, prism), prism / stock, "")
    ours, prism = Stopwatch.compare(on_library("check"), -> { @sources.each { Prism.profile(_1) } })
    row("`check -j1` against `Prism.profile`", speeds(ours, prism), prism / ours, "at least 1")
  end

  # Two processes that share nothing show what the machine's second core is worth.
  def two_threads
    two, one = Stopwatch.compare(on_folder("-j2"), on_folder("-j1"))
    row("`check -j2` against `-j1`", times(two, one), one / two, "at least 1.7")
    halves = Dir["#{folder}/*"].each_slice(COPIES / 2)
    apart = -> { halves.map { |half| Thread.new { rubynode("check", "-j1", *half) } }.each(&:join) }
    two, one = Stopwatch.compare(apart, on_folder("-j1"))
    row("Two processes with half the files each, against one", times(two, one), one / two, "")
  end

  def printing
    [%w[parse --format json], %w[unparse]].each do |arguments|
      time, check = Stopwatch.compare(on_library(*arguments), on_library("check"))
      row("Time of `#{arguments.join(" ")}` over `check`", times(time, check), time / check, "at most 4")
    end
  end

  def small_file
    file = @files.sort_by { |path| File.size(path) }[@files.size / 2]
    ours, ruby = Stopwatch.typical { process_times([@command, "check", file], [RbConfig.ruby, "-c", file]) }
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
    system("hyperfine", "--shell=none", "--runs=20", "--export-json", report, *commands.map(&:shelljoin),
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
  def stock_check = -> { execute(ENV.fetch("RUBYNODE_STOCK"), "check", "-j1", "--files-from", @list) }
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
