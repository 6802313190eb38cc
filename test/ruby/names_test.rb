# frozen_string_literal: true

require_relative "helper"

class NamesTest < GemTest
  include RubyNode::AST

  def code(text) = RubyNode::AST.parse(text, target: "4.0")
  def renamed(text, name = "a", new_name = "b") = code(text).rename_local(name, new_name).to_ruby

  # What each defines, and what it uses.
  NAMES = {
    "a = b + 1; a" => [%w[a], %w[+ b a]],
    "@a += $b; @@c ||= D::E" => [%w[@a @@c], %w[+ @a $b @@c E D]],
    "a.b, (c, *d) = e[0] = 1" => [%w[c d], %w[b= a []= e]],
    "a.b -= 1" => [[], %w[- b b= a]],
    "class A::B < C; def f(a, (b, c), *, d: e) = loop { g }; end" => [%w[B f a b c d], %w[A C e loop g]],
    "/(?<a>.)(?<b>.)/ =~ c; d in {e:, f: G => h, i: ^a}" => [%w[a b e h], %w[=~ c d G a]],
    "alias a b; alias $c $d; begin; rescue E => f; end; for g in h do end" => [%w[a $c f g], %w[b $d E h]]
  }.freeze

  def test_defined_and_used_names
    NAMES.each { |text, names| assert_equal names, [code(text).defined_names, code(text).used_names], text }
  end

  def test_kinds_of_names
    program = code("a; a = 1; f(a, @b, @@c, $d, E)")
    kinds = %i[local instance_variable class_variable global_variable constant method]
    assert_equal([%w[a], %w[@b], %w[@@c], %w[$d], %w[E], %w[a f]], kinds.map { program.used_names(_1) })
    assert_equal %w[a], program.body.last.used_names(:local)
    assert_raises(ArgumentError) { program.used_names(:locals) }
  end

  def test_fresh_names
    program = code("attr_reader :size; tmp; def f(tmp2) = /(?<tmp3>.)/ =~ _")
    assert_equal(%w[tmp4 new @size2 if2 it2 _10 É],
                 %w[tmp new @size if it _ É].map { program.body.first.fresh_name(_1) })
    ["", "1a", "a b", "a?", "@", "$~"].each do |base|
      assert_raises(ArgumentError) { program.fresh_name(base) }
    end
  end

  RENAMED = {
    "a; a = 1; a += a() + x.a # a" => "a; b = 1; b += a() + x.a # a",
    "a = 1; f { |a| a }; f { a }; def g = a" => "b = 1; f { |a| a }; f { b }; def g = a",
    "b; f { b = 1 }; a = 1; f { |b| b }" => "b; f { b = 1 }; b = 1; f { |b| b }",
    "a = 1; f(a:); {a:, c: a}" => "b = 1; f(a: b); {a: b, c: b}",
    "x in {a:}; x in [*a]; x in {c: ^a, **a}" => "x in { a: b }; x in [*b]; x in {c: ^b, **b}",
    "def f(*a, c: a) = super" => "def f(*b, c: b) = super",
    "f { |(c, a); d| \"\#{a}\" }" => "f { |(c, b); d| \"\#{b}\" }",
    "begin; rescue => a; for c, a in a do end; end" => "begin; rescue => b; for c, b in b do end; end",
    "a = 1; class << a; a = 2; end; def a.f(a) = a" => "b = 1; class << b; a = 2; end; def b.f(a) = a",
    "a = 1; b -1; b(); def f = binding" => "b = 1; b(-1); b(); def f = binding",
    "a = 1; a++; f(<<~T)\n  \#{a}\nT\n" => "b = 1; b++; f(<<~T)\n  \#{b}\nT\n"
  }.freeze

  def test_renaming = RENAMED.each { |text, expected| assert_equal expected, renamed(text) }

  REFUSED = {
    "a = 1; b = 2" => "another local", "b = 1; f { a = 2 }" => "another local",
    "a = 1; f { |b| a }" => "another local", "b = 1; f { |a| b }" => "another local",
    "a = 1; f { b = 2 }" => "another local", "def f(a, b) = 1" => "another local",
    "a = 1; /(?<b>.)/ =~ c" => "another local", "a = 1; c in {b:}" => "another local",
    "a = 1\nb" => "hide the 'b' on line 2", "a = 1; f(b:)" => "hide", "def f(c = b, a) = 1" => "hide",
    "def f(a:) = a" => "keyword", "/(?<a>.)/ =~ c; a" => "named group",
    "a = 1; f { binding }" => "'binding'", "a = 1; eval('a')" => "'eval'",
    "a = 1; c.class_eval('a')" => "eval", "a = 1; send(:local_variables)" => "'send'",
    "f { |a| }; f { |a| }" => "several", "a" => "no such local"
  }.freeze

  def test_refusals_change_nothing
    REFUSED.each do |text, reason|
      program = code(text)
      assert_includes assert_raises(ArgumentError, text) { program.rename_local(:a, :b) }.message, reason
      assert_equal text, program.to_ruby
    end
  end

  def test_special_names
    [["f { it }", "it", "b"], ["f { _1 }", "_1", "b"], ["a = 1; f { it }", "a", "it"],
     ["f { |_, _| }", "_", "b"], ["c in [_a, _a]", "_a", "b"], ["c in _a | 1", "_a", "b"],
     *%w[_1 B @b if b? b.c].map { ["a = 1", "a", _1] }]
      .each { |example| assert_raises(ArgumentError, example.inspect) { renamed(*example) } }
    assert_equal "c in [_b, _b]", renamed("c in [_a, _a]", "_a", "_b")
  end

  def test_a_variable_chooses_its_local
    program = code("f { |a| a }; f { |a| a }")
    program.find_nodes(Variable).last.rename_local("a", "b")
    assert_equal "f { |a| a }; f { |b| b }", program.to_ruby
  end

  def test_a_bare_name_from_other_text_is_renamed_with_its_local
    program = code("a = 1\n").tap { _1.body << RubyNode.to_ast("a + 1") }
    assert_equal "b = 1\nb + 1\n", program.rename_local("a", "b").to_ruby
  end

  def test_a_live_block_keeps_its_ties
    outer = other = 1
    block = RubyNode.to_ast(proc { |given| own = outer = given + other and own })
    [%w[outer b], %w[other b], %w[own block], %w[given outer], %w[given other]].each do |names|
      assert_raises(ArgumentError, names.inspect) { block.rename_local(*names) }
    end
    block.rename_local(:given, :a).rename_local(:own, :b)
    assert_equal "{ |a| b = outer = a + other and b }", block.to_ruby
    assert_equal ["outer2", 1], [block.fresh_name("outer"), outer]
  end

  def test_the_function_of_a_call
    { "a.sum(1)" => SymbolLiteral, "->{}.(1)" => Lambda, "(->{})[1]" => Lambda, "lambda {}.call" => Block,
      "Proc.new {}.yield" => Block, "->{}.arity" => SymbolLiteral, "a.proc {}.call" => SymbolLiteral }
      .each { |text, klass| assert_instance_of klass, RubyNode.to_ast(text).function, text }
    assert_raises(FrozenError) { RubyNode.to_ast("a").function.value = :b }
  end

  def test_setting_the_function
    call = RubyNode.to_ast("sum(1)")
    functions = [RubyNode.to_ast("-> { 2 }"), RubyNode.to_ast("f { 3 }").block, "g", Literal.new(:h)]
    texts = functions.map do |function|
      call.function = function
      call.to_ruby
    end
    assert_equal ["-> { 2 }.call(1)", "proc { 3 }.call(1)", "g(1)", "h(1)"], texts
    assert_raises(ArgumentError) { call.function = Literal.new(1) }
    assert_raises(ArgumentError) { RubyNode.to_ast("a.b").function = Lambda.new }
  end
end
