# frozen_string_literal: true

# How the cost of editing code objects grows with the number of edits. script/bench runs it.

require_relative "../ruby/load_path"
require "rubynode"

ROUNDS = Integer(ENV.fetch("ROUNDS", "5"))
AST = RubyNode::AST

def statements(count) = AST.parse(Array.new(count) { "v#{_1} = f(#{_1})\n" }.join)

# Each prepares for that many edits, and gives what makes them.
SHAPES = {
  "`body[i] = x` in a loop" => lambda do |count|
    body = statements(count).body
    -> { count.times { body[_1] = RubyNode.to_ast("g") } }
  end,
  "An edit and `to_node`, for each statement" => lambda do |count|
    body = statements(count).body
    -> { body.map { |statement| statement.tap { _1.write.basename += "x" }.to_node } }
  end,
  "The same, from the last statement" => lambda do |count|
    body = statements(count).body.reverse
    -> { body.map { |statement| statement.tap { _1.read.fn = "g" }.to_node } }
  end
}.freeze

def cpu_seconds(work)
  GC.start
  start = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
  work.call
  Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) - start
end

# In a process of its own, because a peak never falls.
def peak_megabytes(replacements)
  IO.popen("-") do |child|
    next Float(child.read) if child

    call = RubyNode.to_ast("f(1)")
    replacements.times { call.args[0] = RubyNode.to_ast("x + #{_1}") }
    print File.read("/proc/self/status")[/VmHWM:\s*(\d+)/, 1].to_f / 1024
  end
end

many, few = [500_000, 50_000].map { peak_megabytes(_1) }
puts "| What | Measured | Ratio | Target |\n|---|---|---|---|"
puts "| Peak memory, replacing one argument 500,000 over 50,000 times | " \
     "#{many.round} and #{few.round} MB | " \
     "#{(many / few).round(2)} | no growth |"
SHAPES.each do |name, shape|
  rounds = Array.new(ROUNDS) { [30_000, 3_000].map { cpu_seconds(shape.call(_1)) } }
  large, small = rounds.transpose.map(&:min)
  times = [large, small].map { (_1 * 1000).round(1) }.join(" and ")
  puts "| #{name}: 30,000 over 3,000 | #{times} ms | #{(large / small).round(2)} | about 10 |"
end
