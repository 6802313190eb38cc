# frozen_string_literal: true

# The time of `flow` beside that of `check`, on the library of the Ruby that runs this, and its growth with
# the size of one method. script/bench runs it.

require_relative "../support/benchmark"

class FlowBenchmark < CpuBenchmark
  # One run reads the generated file so many times, which makes the start of the process count for little.
  COPIES = 10

  # The text of each branch, and what follows all of them.
  SHAPES = {
    "`if`, one local" => ["if c(%<i>d) then x = x + %<i>d else p x end", "x"],
    "`if`, a local each" => ["v%<i>d = 1 if c", "[%<all>s]"],
    "`elsif`, a local each" => ["elsif c(%<i>d) then v%<i>d = 1", "end; [%<all>s]", "if c"],
    "`when` in a loop" => ["when %<i>d then x = %<i>d; next if c(x)", "end end; x", "while c do case x"],
    "`if` under `rescue`" => ["v%<i>d = c if c", "rescue; [%<all>s]"],
    "Loops with blocks" => ["while c do each { x += %<i>d } end", "x"]
  }.freeze

  # What a method with as many parameters does for each of them.
  SUPERS = {
    "Bare `super`" => "super",
    "Bare `super` after an assignment" => "v%<i>d = c if c; super",
    "Bare `super` in a block" => "each { super }"
  }.freeze

  def run
    library
    SHAPES.each { |name, shape| growth(name, "branches") { method_of(_1, *shape) } }
    SUPERS.each { |name, line| growth(name, "parameters") { method_of(_1, line, "", "", "%<all>s") } }
  end

  private

  def library
    modes = [%w[flow --verify], %w[flow --report], %w[flow]]
    check, *times = best(*[%w[check], *modes].map { _1 + library_input })
    modes.zip(times) do |mode, time|
      row("`#{mode.join(" ")}` over `check`", time, check, "at most 10")
    end
  end

  def growth(name, unit)
    runs = [10_000, 1_000].map { ["flow", *[write("#{_1}.rb", yield(_1))] * COPIES] }
    row("#{name}: 10,000 over 1,000 #{unit}", *best(*runs).map { _1 / COPIES }, "about 10")
  end

  def method_of(count, branch, ending, opening = "", parameters = "x")
    branches = Array.new(count) { |i| branch.gsub("%<i>d", i.to_s) }
    all = Array.new(count) { "v#{_1}" }.join(", ")
    ["def f(#{parameters})", opening, *branches, ending, "end"].join("\n").sub("%<all>s", all)
  end
end

FlowBenchmark.run
