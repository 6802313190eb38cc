# frozen_string_literal: true

require_relative "helper"

# rubocop:disable Style/Semicolon, Style/SingleLineMethods, Lint/NestedMethodDefinition
module Outer
  class Base
    attr_accessor :size
    alias length size

    def first; 1; end; def second; 2; end
    alias other first
    def self.made = :made
    def nesting = def inner = :inner

    class << self
      def opened = :opened
    end

    BLOCKS = %i[one two].to_h { |name| [name, proc { name }] }
    BLOCKS.each { |name, block| define_method(name, &block) }
    alias uno one
    define_method(:copied, instance_method(:second))
    define_method(:symbolic, &:to_s)
    define_method(:delegated, &Base.method(:made))
  end

  class Derived < Base
    alias inherited_alias second
    alias eins one
    private :first
  end

  module Mixin
    def mixed = :mixed
  end

  module Refined
    refine(String) { def refined = :refined }
  end

  Integer.class_eval { def rubynode_test = :integer }
  def self.block = proc { 1 }
end

class Outer::Base # rubocop:disable Style/ClassAndModuleChildren
  def compact = :compact
end

class LiveTest < GemTest
  Base = Outer::Base

  def body(method) = method.body_node.nd_next.nd_next.nd_head.source
  def classes(cref) = cref ? [cref.nd_clss, *classes(cref.nd_next)] : []
  def nesting(method) = classes(method.body_node.nd_rval)

  def test_methods_that_share_a_line
    assert_equal(%w[1 2], %i[first second].map { |name| body(Base.instance_method(name)) })
    Base.new.nesting
    assert_equal "def inner = :inner", body(Base.instance_method(:nesting))
    assert_equal ":inner", body(Base.instance_method(:inner))
  end

  def test_aliases_and_copies
    { other: "1", copied: "2", inherited_alias: "2", first: "1" }.each do |name, source|
      [Outer::Derived.instance_method(name), Outer::Derived.new.method(name)].each do |method|
        assert_equal [source, [Base, Outer, Object]], [body(method), nesting(method)]
      end
    end
  end

  def test_singleton_methods
    assert_equal [":made", [Base, Outer, Object]],
                 [body(Base.method(:made)), nesting(Base.method(:made).unbind)]
    assert_equal [Base.singleton_class, Base, Outer, Object],
                 nesting(Base.singleton_class.instance_method(:opened))
  end

  def test_the_nesting_is_lexical
    assert_equal [Base, Object], nesting(Base.instance_method(:compact))
    assert_equal [Outer::Mixin, Outer, Object], nesting(Outer::Mixin.instance_method(:mixed))
    assert_equal [Outer, Object], nesting(Integer.instance_method(:rubynode_test))
    assert_equal [Outer, Object], classes(Outer.block.cref_node)
  end

  def test_a_refinement
    refinement = ObjectSpace.each_object(Refinement).find { |one| one.method_defined?(:refined) }
    assert_equal ":refined", body(refinement.instance_method(:refined))
  end

  def test_define_method
    { one: :one, two: :two, uno: :one, eins: :one }.each do |name, value|
      Outer::Derived.instance_method(name).body_node.transform => [:bmethod, { cval: }]
      assert_equal [value, [:dvar, { vid: :name }]], [cval.call, cval.body_node.transform]
    end
    assert_equal "1", Base.instance_method(:symbolic).body_node.nd_cval.call(1)
    assert_equal :made, Base.instance_method(:delegated).body_node.nd_cval.call
  end

  def test_attributes
    assert_equal([[:ivar, { vid: :@size }], [:attrset, { vid: :@size }], [:ivar, { vid: :@size }]],
                 %i[size size= length].map { |name| Base.instance_method(name).body_node.transform })
    node = Base.instance_method(:size).body_node
    assert_equal Base.instance_method(:size).source_location, [node.file, node.line]
  end

  def test_c_methods
    assert_equal [:cfunc, { cfnc: 0, argc: 1 }], 1.method(:+).body_node.transform
    assert_equal([-1, 0], %i[center size].map { |name| String.instance_method(name).body_node.nd_argc })
    assert_equal :cfunc, proc { 1 }.method(:arity).body_node.type
  end

  def test_ruby_s_own_methods_in_ruby_have_no_source
    assert_match(/built into Ruby/, assert_raises(RubyNode::SourceError) { method(:tap).body_node }.message)
  end

  def test_blocks_that_share_a_line
    blocks = [proc { "é" }, proc { 2 }, -> { 3 }, ->(a = -> { 4 }) { a }, lambda do 5 end] # rubocop:disable Style
    assert_equal ['"é"', "2", "3", "a", "5", "4"], [*blocks, blocks[3].call].map(&:body_node).map(&:source)
  end

  def test_the_body_of_a_for_loop
    collection = Object.new
    collection.define_singleton_method(:each) { |&given| given }
    block = for item in collection do item + 1 end # rubocop:disable Style/For
    assert_equal [:lasgn, "item + 1"], [block.var_node.type, block.body_node.source]
  end

  def test_what_a_proc_lacks_is_nil
    assert_equal [nil, nil, 0], [proc {}.body_node, proc { 1 }.var_node, proc { || 1 }.var_node] # rubocop:disable Style
  end

  def test_procs_that_ruby_made
    [:to_s.to_proc, proc { |a, b| a + b }.curry, method(:body).to_proc].each do |block|
      assert_equal [:cfunc, nil, nil], [block.body_node.type, block.var_node, block.cref_node]
    end
  end

  def test_a_live_scope_is_a_node_like_any_other
    scope = Base.instance_method(:second).body_node
    assert_equal ["2", __FILE__, Base.instance_method(:second).source_location[1]],
                 [scope.to_ruby, scope.file, scope.line]
    assert_equal 3, (scope.each_node.count { |one| one.type == :cref })
  end
end
# rubocop:enable Style/Semicolon, Style/SingleLineMethods, Lint/NestedMethodDefinition
