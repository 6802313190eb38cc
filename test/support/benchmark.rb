# frozen_string_literal: true

require "rbconfig"
require "tmpdir"

# Compares the CPU times of runs of the command: the least of several rounds, taken in turns.
class CpuBenchmark
  ROUNDS = Integer(ENV.fetch("ROUNDS", 9))
  COMMAND = ENV.fetch("RUBYNODE")

  def self.run
    puts "| What | CPU time | Ratio | Target |\n|---|---|---|---|"
    Dir.mktmpdir { |scratch| new(scratch).run }
  end

  def initialize(scratch)
    @scratch = scratch
  end

  private

  # The arguments that name the library of the Ruby that runs this.
  def library_input
    files = Dir["#{RbConfig::CONFIG["rubylibprefix"]}/**/*.rb"].select { File.file?(_1) }
    ["--files-from", write("files.txt", files.join("\n"))]
  end

  def best(*runs) = Array.new(ROUNDS) { runs.map { cpu_time(_1) } }.transpose.map(&:min)

  def cpu_time(arguments)
    before = children_time
    system(COMMAND, *arguments, "-j1", out: File::NULL, err: File::NULL, exception: true)
    children_time - before
  end

  def children_time = Process.times.then { _1.cutime + _1.cstime }

  def write(name, text) = File.join(@scratch, name).tap { File.write(_1, text) }

  def row(what, time, base, target)
    times = [time, base].map { (_1 * 1000).round(1) }.join(" and ")
    puts "| #{what} | #{times} ms | #{(time / base).round(2)} | #{target} |"
  end
end
