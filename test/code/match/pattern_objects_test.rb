# frozen_string_literal: true

require "ruby/helper"

class PatternObjectsTest < GemTest
  def pattern(source) = RubyNode::Pattern.new(source)

  def test_a_match_has_objects_runs_and_names
    call = RubyNode.to_ast("a.b(1, 2)")
    match = pattern("$A?.$M(*$B)").match(call)
    assert_same call, match.node
    assert_same call.receiver, match[:A]
    assert_equal ["b", call.args.to_a], [match["$M"], match[:B]]
    assert_nil pattern("$A?.b").match(RubyNode.to_ast("b"))[:A]
    assert_nil pattern("c").match(call)
    assert_raises(KeyError) { match[:C] }
    assert_equal [call], [call, 1, call.receiver].grep(pattern("$_.b(*$_)"))
  end

  def test_find_sees_edits
    program = RubyNode.to_ast("f(1)\ng(f(2))\n")
    program.body.first.insert_after(RubyNode.to_ast("f(3)"))
    assert_equal(%w[1 3 2], pattern("f($A)").find(program).map { _1[:A].to_ruby })
  end

  def test_a_script_decides_about_each_match
    program = RubyNode.to_ast("f(1) # one\nf(2)\nf(3)\n")
    result = pattern("f($A)").rewrite(program, "g($A, 0)") { _1[:A].value.odd? }
    assert_equal [2, [], "g(1, 0) # one\nf(2)\ng(3, 0)\n"], [result.replaced, result.skipped, program.to_ruby]
    pattern("g($A, 0)").rewrite(program) { "h#{_1[:A].value}" if _1[:A].value > 1 }
    assert_equal "g(1, 0) # one\nf(2)\nh3\n", program.to_ruby
  end

  def test_the_guarantee_holds_beyond_what_is_searched
    program = RubyNode.to_ast("if c then debug(x = 1); debug(2) end\np x\n")
    result = pattern("debug(*$A)").rewrite(program.body.first, "")
    assert_equal [1, "if c then debug(x = 1) end\np x\n"], [result.replaced, program.to_ruby]
    assert_equal ["debug(x = 1)", true], [result.skipped[0][0].to_ruby, result.skipped[0][1].include?("`x`")]
  end

  def test_the_root_can_be_replaced
    assert_equal "1 + 1", pattern("f($A)").rewrite(RubyNode.to_ast("f(1)"), "$A + $A").root.to_ruby
    assert_equal %w[a b], pattern("f").rewrite(RubyNode.to_ast("f"), "a; b").root.body.map(&:to_ruby)
    assert_match(/no parent/, pattern("self").rewrite(RubyNode::AST::Self.new, "g").skipped[0][1])
  end

  def test_a_fault_changes_nothing
    program = RubyNode.to_ast("f(1)\nf(2)\n")
    assert_raises(SyntaxError) { pattern("f(") }
    assert_raises(ArgumentError) { pattern("f($A)").rewrite(program, "g($B)") }
    assert_raises(SyntaxError) { pattern("f($A)").rewrite(program) { _1[:A].value == 1 ? "g" : "g(" } }
    assert_raises(TypeError) { pattern("f($A)").rewrite(program) { true } }
    program.body.last.args.first.freeze
    assert_raises(FrozenError) { pattern("f($A)").rewrite(program, "g($A)") }
    assert_equal "f(1)\nf(2)\n", program.to_ruby
  end

  def test_code_from_inside_a_method_may_yield
    code = RubyNode.to_ast("f(yield)".parse_to_nodes)
    assert_equal "g(yield)", pattern("f($A)").rewrite(code, "g($A)").root.to_ruby
  end

  def test_a_fragment_brings_its_comment
    program = RubyNode.to_ast("a\nb\n")
    program.body.first.insert_after(RubyNode.to_ast("# why\nc"))
    assert_equal "a\n# why\nc\nb\n", program.to_ruby
  end
end
