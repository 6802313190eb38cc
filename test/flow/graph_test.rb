# frozen_string_literal: true

require "json"
require "support/command"

class GraphTest < Minitest::Test
  include Command

  def flow(code, *options) = output_of("flow", *options, "-e", code)
  def graphs(code, *options) = JSON.parse(flow(code, "--format", "json", *options))["graphs"]

  # The lines of code in the program's own graph.
  def code_of(code) = graphs(code).first["blocks"].flat_map { _1["code"] }.map { _1["text"] }

  # What is known of the last read of `x`.
  def constant(code, *options)
    reads = graphs(code, *options).flat_map { _1["definitions"] }.select { _1["variable"] == "x" }
    reads.max_by { |one| one["uses"].reject { _1["implied"] }.map { _1["column"] }.max || 0 }["constant"]
  end

  LINES = {
    "x = 1; x += 2; x++; p({ x: })" => "x_1 = 1 | x_2 = x_1 + 2 | x_3 = x_2 + 1 | p({ x: x_3 })",
    "x = 1 if a; p x" => "x_0 = nil | if a | x_1 = 1 | x_2 = phi(x_0, x_1) | p(x_2)",
    "x = 1 if a; x = 2; x" => "if a | x_1 = 1 | x_2 = 2 | x_2",
    "f(g, a || b)" => "%1 = g | %2 = a | if %2 | %3 = b | %4 = phi(%2, %3) | f(%1, %4)",
    "f(g, (h; i))" => "%1 = g | h | f(%1, i)",
    "x = a; x&.b(1)" => "x_1 = a | if nil?(x_1) | x_1&.b(1)",
    "h = a; h[1] ||= 2" => "h_1 = a | if h_1[1] | h_1[1] ||= 2",
    "a&.b &&= 1" => "%1 = a | if nil?(%1) | if %1.b | %1&.b &&= 1",
    "A::B ||= 2" => "%1 = A | if %1::B | %1::B ||= 2",
    "a = 1; b = 2; a, b = b, a" => "a_1 = 1 | b_1 = 2 | a_2, b_2 = b_1, a_1",
    "for @a in b do end" => "%1 = b | if more?(%1) | @a = part(%1)",
    "x = while a do end" => "if a | %1 = result(while) | x_1 = %1",
    "case a when 1, *b then c end" => "%1 = a | if matches?(1, %1) | if matches?(*b, %1) | c",
    "a => { k: [x] }" => "%1 = a | if key?(:k, %1) | %2 = part(%1) | if array?(%2) | x_1 = part(%2)",
    "begin; a; rescue *B, C => e; end" => "a | if rescues?(*B) | if rescues?(C) | e_1 = $!",
    "x = 1; p x; a { x = 2 }; p x" => "x_1 = 1 | p(x_1) | a { ... } | x_2 = shared(x_1) | p(x_2)",
    "p <<A\n1\#{x = 2}\nA" => 'p("1#{x_1 = 2}\n")',
    "p x; BEGIN { x = 1 }" => "x_1 = 1 | p(x)"
  }.freeze

  def test_lines
    LINES.each { |code, lines| assert_equal lines, code_of(code).join(" | "), code }
  end

  CONSTANTS = {
    "x = 1; x" => "1", "y = :a; x = y; x" => ":a", "x = 1 if false; x" => "nil", "x = 1 if a; x" => nil,
    "if a then x = 1.5 else x = 1.5 end; x" => "1.5", "x = a ? 0.0 : -0.0; x" => nil,
    "x = a ? 1 : 1.0; x" => nil, "x = 1; begin; begin; return; ensure; x; end; ensure; x = 2; end" => nil,
    "y = nil; x = y || 2; x" => "2", "y = 1; x = y && nil; x" => "nil", "y, x = 1, 2; x" => "2",
    "*y, x = 1, 2, 3; x" => nil, "y = false; x = 1; x = 2 if y; x" => "1", "3 => x; x" => "3",
    "x = 1; while a do x = 1 end; x" => "1", "x = 1; while a do x = 2 end; x" => nil,
    "x = 1; a { x }" => "1", "x = 1; a { b { x } }" => "1", "x = 1; a { 0; x }; x = 2" => nil,
    "x = 1; a { x = 2 }; x" => nil, "x = 1; binding; x" => nil, "def f(x = 1) = x" => nil,
    "x = 'a'; x" => nil, "# frozen_string_literal: true\nx = 'a'; x" => '"a"',
    "x = 1; begin; case a; in 1 then return; else return; end; ensure; x; x = 2; end" => nil,
    "x = 1; begin; a; ensure; x; x = 2; end" => "1",
    "x = 1 + 2; x" => nil, "x = !nil; x" => nil, "x = 1; (x = 2; raise) if a; x" => nil
  }.freeze

  def test_constants
    CONSTANTS.each { |code, value| assert_equal [value], [constant(code)], code }
    assert_equal "1", constant("x = 1; (x = 2; raise) if a; x", "--trust-raise")
  end

  def test_folding_agrees_with_ruby
    pairs = [[7, 2], [-7, 2], [7, -2], [-7, -2], [0, 5], [3, 3]]
    sums = pairs.product(%w[+ - * / % & | ^ < <= > >= == !=]).map do |(a, b), op|
      "#{a} #{op} #{b}"
    end + %w[!nil !0 -(3)]
    found = graphs(sums.map { "x = #{_1}" }.join("\n"), "--fold").first["definitions"]
    assert_equal(sums.map { eval(_1).inspect }, found.map { _1["constant"] })
    ["1 / 0", "#{2**59} * #{2**59}", "#{2**59} + #{2**59}", "1 + 1.0"].each do |sum|
      assert_nil constant("x = #{sum}; x", "--fold"), sum
    end
  end

  def test_a_constant_that_a_long_chain_changes_is_not_assumed
    names = Array.new(40) { "v#{_1}" }
    shifts = ["x", *names, "2"].each_cons(2).map { _1.join(" = ") }
    assert_nil constant("x = #{names.join(" = ")} = 1; while a do #{shifts.join("; ")} end; x")
  end

  def test_edges_dominators_phis_and_live_variables
    graph = graphs("def f(n); i = 0; dead = 0; i += 1 while i < n; i; end", "--live", "--method", "f").first
    keys = %w[dominator live_in live_out]
    assert_equal([[[[1, "normal"]], nil, [], %w[n i]],
                  [[[2, "true"], [3, "false"]], 0, %w[n i], %w[n i]],
                  [[[1, "normal"]], 1, %w[n i], %w[n i]],
                  [[[4, "normal"]], 1, %w[i], []],
                  [[], 3, [], []]],
                 graph["blocks"].map { [_1["edges"].map(&:values), *_1.values_at(*keys)] })
    phi = graph["definitions"].find { _1["kind"] == "phi" }
    assert_equal [0, 2], graph["blocks"][1]["predecessors"]
    assert_equal [["i_1", [0, 1]], ["i_3", [1, 2]]], phi["operands"].map(&:values)
    assert_equal([28, 41, 48], phi["uses"].map { _1["column"] }.sort)
  end

  def test_a_local_is_live_for_a_handler_and_for_a_block
    live = ->(code) { graphs(code, "--live").first["blocks"].map { _1["live_in"].join } }
    assert_equal ["", "x", "", "x", "x", ""], live["x = 1; begin; x = a; rescue; x; end"]
    assert_equal ["", "x", "x", "x"], live["x = 1; a { x }; b if c; d"]
  end

  def test_many_parameters_and_many_bare_supers_give_output_in_proportion
    method_of = lambda do |count, line|
      names = Array.new(count) { "v#{_1}" }
      "def f(#{names.join(", ")})\n#{names.map { line.gsub("NAME", _1) }.join("\n")}\nend"
    end
    ["super", "NAME = 1 if c; super", "each { super }", "each { NAME = 1; super }"].each do |line|
      small, large = [100, 1000].map { flow(method_of[_1, line], "--format", "json").size }
      assert_operator large, :<, 12 * small, line
      assert_match(/\Averified/, flow(method_of[100, line], "--verify"))
    end
    blocks = graphs(method_of[40, "super if c"], "--live", "--method", "f").first["blocks"]
    assert_equal([0, 40, 40, 0], blocks.values_at(0, 1, -2, -1).map { _1["live_in"].size })
  end

  def test_a_jump_passes_through_ensure
    blocks = graphs("while a do begin; break; ensure; b; end; c end; d").first["blocks"]
    text_of = ->(block) { block["code"].map { _1["text"] }.join }
    after = blocks.to_h { |block| [text_of[block], block["edges"].map { text_of[blocks[_1["to"]]] }.uniq] }
    assert_equal [%w[b], ["d", ""], []], after.values_at("break", "b", "c")
  end

  def test_names_and_the_choice_of_a_method
    code = "module A; class B; def c = d { }; def self.c; end; class << self; def e; end; end; end; end\n" \
           "def abc; end"
    assert_equal(["<main>", "<module:A>", "<class:A::B>", "A::B#c", "block in A::B#c", "A::B.c",
                  "singleton class", "A::B.e", "abc"], graphs(code).map { _1["name"] })
    { "c" => 3, "B#c" => 2, "A::B.c" => 1 }.each do |name, count|
      assert_equal count, graphs(code, "--method", name).size
    end
    assert_equal ["", "rubynode: error: no method is named bc\n", 2],
                 rubynode("flow", "--method", "bc", "-e", code).to_a
  end

  def test_errors
    assert_equal 1, rubynode("flow", "-e", "def").status
    assert_equal 2, rubynode("flow", "--report", "--format", "dot", "-e", "1").status
    nested = "#{Array.new(4000) { "while a; v#{_1} = v#{_1}\n" }.join}#{"end; b\n" * 4000}"
    assert_equal ["", "rubynode: error: -: control flow nests too deeply to be analysed\n", 2],
                 rubynode("flow", "-", input: nested).to_a
  end

  def test_text_stays_text_in_a_picture
    dot = flow(%(x = '"]; \\N &lt; \e'\n#{"p x\n" * 3000}), "--format", "dot")
    svg, status = Open3.capture2("dot", "-Tsvg", stdin_data: dot)
    assert_predicate status, :success?
    assert_includes svg, "&quot;]; \\N &amp;lt; \\x1B"
  end

  def test_depth_costs_no_stack
    count = 20_000
    chains = [["x", " + x"], ["x = 2", " if x"], ["x = a", " && x"], ["x = a", "&.b(x)"], ["a in 1", " | 2"],
              ["if a", "\nelsif (x = b) then x", "\nend"], ["x = 2", " rescue x"]]
    programs = chains.map { |first, link, last| "x = 1; #{first}#{link * count}#{last}" }
    [*programs, "x = 1; #{"a { x += 1; " * 1000}#{"}" * 1000}"].each do |input|
      assert_match(/\Averified/, output_of("flow", "--verify", "-", input:, rlimit_stack: 1 << 20))
      assert_includes output_of("flow", "-", input:, rlimit_stack: 1 << 20), "exit:"
    end
  end
end
