# frozen_string_literal: true

# The time of `find` and `rewrite` beside that of `check`, on the library of the Ruby that runs this, and the
# growth of `rewrite` with the matches in one file. script/bench runs it.

require_relative "../support/benchmark"

class FindBenchmark < CpuBenchmark
  # From a rare name to no name at all, which makes every object a candidate.
  PATTERNS = ["$A.select(&$F).first", "$A.new(*$B)", "$A[$B]", "$A && $B"].freeze
  # The text that is repeated, and what joins it.
  SHAPES = { "statements" => ["x.f(1) # note", "\n"], "a chain" => [".f(1)", ""] }.freeze

  def run
    library
    SHAPES.each { |name, shape| growth(name, *shape) }
  end

  private

  def library
    runs = [%w[check], *PATTERNS.map { ["find", _1] }, ["rewrite", "$A.each(*$B)", "$A.visit(*$B)"]]
    check, *times = best(*runs.map { _1 + library_input })
    runs.drop(1).zip(times) do |(name, pattern), time|
      row("`#{name} '#{pattern}'` over `check`", time, check, name == "find" ? "at most 2" : "")
    end
  end

  def growth(name, text, joint)
    files = [50_000, 5_000].map { write("#{_1}.rb", "x#{Array.new(_1, text).join(joint)}") }
    large, small = best(*files.map { ["rewrite", "$A.f($B)", "$A.g($B, 2)", _1] })
    row("`rewrite` of #{name}: 50,000 over 5,000 matches", large, small, "about 10")
  end
end

FindBenchmark.run
