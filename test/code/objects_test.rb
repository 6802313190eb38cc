# frozen_string_literal: true

require "ruby/helper"

class ObjectsTest < GemTest
  include RubyNode::AST

  attr_reader :plain

  define_method(:doubled) { |number| number * 2 }

  def ast(code) = RubyNode.to_ast(code)
  def refused(pattern, type = ArgumentError, &) = assert_match(pattern, assert_raises(type, &).message)

  def test_to_ast_takes_each_kind_of_code
    codes = ["a; b", "", node("a.b"), method(:doubled), ->(a) { a }, proc { 1 }, method(:plain), :a.to_proc]
    assert_equal [Program, Program, Call, Block, Lambda, Block, Primitive, Primitive],
                 (codes.map { ast(_1).class })
    assert_instance_of MethodDef, ast(self.class.instance_method(:ast))
    assert_equal "{ |number| number * 2 }", ast(method(:doubled)).to_ruby
    assert_equal [Brace, []], RubyNode.quote_ast {}.then { [_1.class, _1.body] } # rubocop:disable Lint/EmptyBlock
    refused(/give a String/, TypeError) { ast(1) }
    refused(/1:3: error/, SyntaxError) { ast("a )") }
    refused(/no code object/) { ast(node("def f(a) = 1").nd_defn.nd_next.nd_head) }
  end

  def test_editing_changes_no_ruby_node_and_no_other_objects
    original = node("a.b(1)")
    before = original.transform
    call = ast(original)
    call.fn = "c"
    assert_equal [before, "a.b(1)"], [original.transform, ast(original).to_ruby]
    assert_equal node("a.c(1)").transform, call.to_node.transform
  end

  def test_edits_keep_the_local_tables_right
    method = ast("def f(a)\n  each { b = a }\nend")
    method.params << Parameter.new("c", kind: :keyword)
    method.body.body.unshift(ast("b = c"))
    assert_equal node("def f(a, c:); b = c; each { b = a }; end").transform, method.to_node.transform
    assert_equal %i[a c b], method.to_node.nd_defn.nd_tbl
  end

  def test_a_setter_takes_a_loose_object_and_copies_one_that_has_a_parent
    call = ast("f(a)")
    old = call.args[0]
    call.args = [loose = ast("b"), ast("g(c)").args[0], loose]
    assert_equal ["f(b, c, b)", nil], [call.to_ruby, old.parent]
    assert_equal [true, false, false], call.args.map { _1.equal?(loose) }
    assert(call.args.all? { _1.parent.equal?(call) })
  end

  def test_a_refused_edit_changes_nothing
    call = ast("f(g(1))")
    refused(/inside itself/) { call.args[0].args << call }
    refused(/takes an argument, not this Parameter/) { call.args = [ast("2"), Parameter.new("a")] }
    refused(/cannot be the `fn`/) { call.fn = "a b" }
    refused(/wrong argument type Integer/, TypeError) { call.receiver = 1 }
    refused(/cannot do without its `read`/) { ast("a = 1").read.remove }
    refused(/is no list/) { ast("a = 1").read.insert_after(call) }
    refused(/without a parent/) { Call.new("f").remove }
    refused(/takes a local Variable/) { ast("a in 1 => b").pattern.write.basename = "@b" }
    refused(/cannot be the `op`/) { OpAssign.new(Variable.new("a"), "=", call) }
    refused(/needs read/) { Assign.new(Variable.new("a")) }
    refused(/abstract/, NoMethodError) { Function.new }
    assert_equal ["f(g(1))", nil], [call.to_ruby, call.parent]
  end

  def test_code_that_ruby_would_refuse_is_not_printed
    program = RubyNode::AST.parse("def f\nend\n")
    program.body[0].body = ast("A = 1")
    refused(/not valid Ruby: dynamic constant assignment, at line 2/) { program.to_ruby }
    refused(/needs a `condition`/) { While.new.to_ruby }
    assert_equal "#<RubyNode::AST::While>", While.new.inspect
  end

  def test_equality_is_structural_and_hashing_is_by_identity
    [["a.b 1", "a.b((1)) # note"], ["x unless y", "if y then else x end"], ["{a: 1}", "{:a => 0x1}"],
     ["a and b", "a && b"], %w[f f()]].each { |one, other| assert_equal ast(one), ast(other) }
    [%w[a.b a&.b], %w[1 1.0], ["f(a: 1)", "f({a: 1})"], %w[1..2 1...2]]
      .each { |one, other| refute_equal ast(one), ast(other) }
    refute_equal ast("x = 1; x").body[1], ast("x")
    assert_equal 2, [ast("a"), ast("a")].uniq.size
  end

  def test_literals_hold_ruby_s_own_values
    numbers = [2**70, -1, 1e100, -0.5, 3r / 8, -2r, 2i, 1.5ri]
    [*numbers, "é\#{a}\n", :"a b", %r{a/b}mix, /a/n, true, false, nil].each do |value|
      literal = Literal.new(value)
      assert_equal [value] * 3, [literal.value, eval(literal.to_ruby), ast(literal.to_ruby).value]
    end
    [1r / 3, Float::NAN, 1 + 2i].each { |value| refused(/has no literal/) { Literal.new(value) } }
    refused(/cannot be the value/, TypeError) { ast("1").value = "1" }
  end

  def test_parameters_are_the_same_for_methods_blocks_and_lambdas
    list = "a, (b, *c), d = 1, *e, f:, g: 2, **h, &i"
    kinds = %i[required destructured optional rest keyword keyword keyword_rest block]
    functions = [ast("def m(#{list}) = 1"), ast("m { |#{list}| }").block, ast("->(#{list}) {}")]
    functions.each do |function|
      assert_equal kinds, function.params.map(&:kind)
      assert_equal list, function.params.map(&:to_ruby).join(", ")
    end
    assert_equal %i[required block_local], ast("->(a; b) {}").params.map(&:kind)
  end

  def test_lists_read_and_change_as_arrays_do
    call = ast("f(1, 2, 1)")
    args = call.args
    assert_equal [3, "1", "2", nil], [args.size, args.last.to_ruby, args[-2].to_ruby, args[3]]
    assert_equal "2", ast("f(1, 2, 1)").args.tap { _1.delete(ast("1")) }.map(&:to_ruby).join
    args.delete(args.last)
    args.reverse!.push(ast("3"), ast("4"))[0] = ast("5")
    assert_equal ["4", "f(5, 1, 3)"], [args.pop.to_ruby, call.to_ruby]
    assert((call in { fn: "f", receiver: nil, args: [IntegerLiteral[value: 5], *] }))
  end

  def test_visitor_find_nodes_and_replace_nodes
    names = Class.new(Visitor) do
      def seen = @seen ||= []
      def visit_call(node) = (seen << node.fn).then { :skip if node.fn == "skip" }
      def leave(node) = (seen << :left if node.is_a?(RubyNode::AST::Replacement))
    end
    code = ast("a.b = skip(c)\nd(1, 2.0)\n")
    assert_equal ["b=", "a", "skip", :left, "d"], names.new.walk(code).seen
    assert_equal [2.0], code.find_nodes(Literal) { _1.value > 1 }.map(&:value)
    assert_equal "g(g(1) + g(2))", ast("1 + 2").replace_nodes { Call.new("g", [_1]) }.to_ruby
    assert_equal "\n# c\n[a] # d\n", ast("\n# c\na # d\n").replace_nodes { ArrayExpr.new([_1]) }.to_ruby
  end

  def test_objects_outlive_their_roots_and_keep_their_identity
    leaves = Array.new(50) { Call.new("f", [ast("g(#{_1})")]).args[0].args[0] }
    leaves.each { _1.parent.parent.instance_variable_set(:@mark, _1.value) }
    GC.start
    GC.compact if GC.respond_to?(:compact)
    assert_equal [*0...50], leaves.map { _1.parent.parent.instance_variable_get(:@mark) }
  end

  def test_a_user_s_subclass_is_made_and_copied
    counted = Class.new(Call)
    assert_equal [counted, "f"], counted.new("f").copy.then { [_1.class, _1.to_ruby] }
  end

  def test_every_class_can_be_built_from_nothing
    RubyNode::AST.const_get(:Classes)::ROWS.each do |klass, row|
      next if row.example.empty?

      program = RubyNode::AST.parse(row.example, target: "4.0")
      assert_equal program, RubyNode::AST.parse(rebuilt(program).to_ruby, target: "4.0"), klass
      refute_empty rebuilt(program.find_nodes(klass).first).to_ruby
    end
  end

  def rebuilt(value)
    return value.map { rebuilt(_1) } if value.is_a?(List)
    return value unless value.is_a?(Node)

    fields = RubyNode::AST.const_get(:Classes).row(value.class).fields.map(&:name) - [:ssa_number]
    value.class.new(**fields.to_h { [_1, rebuilt(value.public_send(_1))] })
  end
end
