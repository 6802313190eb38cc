# frozen_string_literal: true

require_relative "helper"

class ParsingTest < GemTest
  def test_the_caller_s_locals_are_in_scope
    outer = "outer; inner; other"
    types = [1].flat_map { |inner| outer.parse_to_nodes.transform[1].map(&:first) * inner }
    assert_equal %i[lvar lvar vcall], types
  end

  def test_frames_of_ruby_s_own_are_skipped
    text = "text"
    roots = [[text].map(&:parse_to_nodes).first, text.then(&:parse_to_nodes), text.send(:parse_to_nodes)]
    assert_equal([[:lvar, { vid: :text, cnt: 2 }]] * 3, roots.map(&:transform))
  end

  def test_a_thread_without_ruby_frames
    assert_equal [:vcall, { mid: :a }], Thread.new("a", &:parse_to_nodes).value.transform
  end

  def test_the_caller_s_numbered_parameters_are_not_in_scope
    assert_equal(:numparams, "a { _1 }".then { _1.parse_to_nodes.nd_next }.nd_var.type)
  end

  def test_binding
    other = blank_binding.tap { |scope| scope.local_variable_set(:z, 1) }
    assert_equal [:block, [[:lvar, { vid: :z, cnt: 2 }], [:vcall, { mid: :other }]]],
                 "z; other".parse_to_nodes(binding: other).transform
  end

  # Each has a binding in it.
  PLACES = ["binding", "def m(*) = binding; m", "def m(**) = binding; m", "def m(&) = binding; m",
            "def m(...) = binding; m", "def m(*a, &b) = proc { binding }.call; m",
            "class << self; binding; end", "define_singleton_method(:m) { binding }; m"].freeze

  def accepted?
    yield
    true
  rescue SyntaxError
    false
  end

  def test_it_accepts_what_eval_would
    PLACES.each do |place|
      scope = Object.new.instance_eval(&TOPLEVEL_BINDING.eval(format("proc { %s }", place)))
      ["yield", "a { yield 1 }", "f(*)", "[*]", "f(**)", "f(&)", "f(...)", "def g = f(&)", "A = 1", "break",
       "class A; yield; end"].each do |code|
        expected = accepted? { catch(:read) { scope.eval(format("throw :read\n%s", code)) } }
        assert_equal expected, accepted? { code.parse_to_nodes(binding: scope) }, "#{code} in #{place}"
      end
    end
  end

  def test_the_calling_method_counts
    roots = ["yield".parse_to_nodes, *["yield"].map(&:parse_to_nodes)]
    assert_equal(%i[yield yield], roots.map { _1.nd_next.type })
    error = assert_raises(SyntaxError) { "yield\n1 +".parse_to_nodes }
    refute_match(/not inside a method/, error.message)
  end

  def test_the_table_of_begin_has_none_of_the_caller_s_locals
    texts = ["BEGIN { texts }", "BEGIN { a = texts }"]
    assert_equal([nil, [:a]], texts.map { |text| text.parse_begin_to_nodes.nd_tbl })
  end

  def test_slots_never_raise
    readers = RubyNode.instance_methods.grep(/\A(?:u\d|nd)_/)
    ["/[b-a]/", "/\\p{None}/", "a if /(?<=a*)/", "/[b-a]/ =~ a", "/[b-a]\#{a}/"].each do |text|
      root = node(text)
      root.each_node { |one| readers.each { |reader| one.public_send(reader) } }
      assert_equal root.type, root.transform.first
    end
    assert_equal [:lit, { lit: nil }], node("/[b-a]/").transform
  end

  def test_strict
    assert_equal node("i = i + 1").transform, node("i++").transform
    assert_raises(SyntaxError) { node("i++", strict: true) }
  end

  def test_a_syntax_error_gives_its_place
    error = assert_raises(SyntaxError) { "1\n2 +".parse_to_nodes("a.rb", 7) }
    assert_match(/\Aa\.rb:8:4: error: /, error.message)
  end

  def test_an_encoding_that_ruby_source_cannot_have
    assert_match(/UTF-16LE/, assert_raises(SyntaxError) { "1".encode("UTF-16LE").parse_to_nodes }.message)
  end

  def test_nothing_gives_nil
    assert_equal [nil] * 3, ["".parse_to_nodes, "# a".parse_to_nodes, "a".parse_begin_to_nodes]
  end

  def test_wrong_arguments
    assert_raises(TypeError) { "1".parse_to_nodes(1) }
    assert_raises(TypeError) { "1".parse_to_nodes("a", "b") }
    assert_raises(TypeError) { "1".parse_to_nodes(binding: 1) }
    assert_raises(RangeError) { "1".parse_to_nodes("a", 2**40) }
    assert_raises(ArgumentError) { "1".parse_to_nodes(stricter: true) }
    assert_raises(ArgumentError) { "1".parse_begin_to_nodes(prelude: false) }
  end
end
