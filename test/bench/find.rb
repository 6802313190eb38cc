# frozen_string_literal: true

# The time of `find` and `rewrite` beside that of `check`, on the library of the Ruby that runs this, and the
# growth of `rewrite` with the matches in one file. script/bench runs it.

require "rbconfig"
require "tmpdir"

# Compares CPU times: the least of several rounds, taken in turns.
class FindBenchmark
  ROUNDS = Integer(ENV.fetch("ROUNDS", 9))
  COMMAND = ENV.fetch("RUBYNODE")
  # From a rare name to no name at all, which makes every object a candidate.
  PATTERNS = ["$A.select(&$F).first", "$A.new(*$B)", "$A[$B]", "$A && $B"].freeze
  # The text that is repeated, and what joins it.
  SHAPES = { "statements" => ["x.f(1) # note", "\n"], "a chain" => [".f(1)", ""] }.freeze

  def initialize(scratch)
    @scratch = scratch
  end

  def run
    puts "| What | CPU time | Ratio | Target |\n|---|---|---|---|"
    library
    SHAPES.each { |name, shape| growth(name, *shape) }
  end

  private

  def library
    files = Dir["#{RbConfig::CONFIG["rubylibprefix"]}/**/*.rb"].select { File.file?(_1) }
    runs = [%w[check], *PATTERNS.map { ["find", _1] }, ["rewrite", "$A.each(*$B)", "$A.visit(*$B)"]]
    check, *times = least_times(runs.map { [*_1, "--files-from", saved("files.txt", files.join("\n"))] })
    runs.drop(1).zip(times) do |(name, pattern), time|
      report("`#{name} '#{pattern}'` over `check`", time / check, time, name == "find" ? "at most 2" : "")
    end
  end

  def growth(name, text, joint)
    files = [50_000, 5_000].map { saved("#{_1}.rb", "x#{Array.new(_1, text).join(joint)}") }
    large, small = least_times(files.map { ["rewrite", "$A.f($B)", "$A.g($B, 2)", _1] })
    report("`rewrite` of #{name}: 50,000 over 5,000 matches", large / small, large, "about 10")
  end

  def least_times(runs)
    Array.new(ROUNDS) do
      runs.map do |arguments|
        before = Process.times
        system(COMMAND, *arguments, "-j1", out: File::NULL, exception: true)
        Process.times.then { _1.cutime + _1.cstime - before.cutime - before.cstime }
      end
    end.transpose.map(&:min)
  end

  def saved(name, text) = "#{@scratch}/#{name}".tap { File.write(_1, text) }

  def report(what, ratio, time, target)
    puts("| #{what} | #{(time * 1000).round} ms | #{ratio.round(2)} | #{target} |")
  end
end

Dir.mktmpdir { |scratch| FindBenchmark.new(scratch).run }
