# frozen_string_literal: true

require_relative "helper"

class A
  def foo(x) # rubocop:disable Naming/MethodParameterName -- as in RubyNode's manual
    @bar + x
  end
end

ADD_23 = proc { |x| x + 23 }

# The examples of RubyNode's manual, in its order.
class ExamplesTest < GemTest
  FOO = [:vcall, { mid: :foo }].freeze
  BAR = [:vcall, { mid: :bar }].freeze
  ONE = [:lit, { lit: 1 }].freeze
  TWO = [:lit, { lit: 2 }].freeze
  BEGIN_SCOPE = [:scope, { next: [:fcall, { mid: :p, args: [:array, [ONE]] }], rval: false, tbl: nil }].freeze
  P_TWO = [:fcall, { mid: :p, args: [:array, [TWO]] }].freeze

  def sum = "1 + 2".parse_to_nodes.nd_next
  def statements = "foo; bar".parse_to_nodes

  def test_the_list_of_aliases
    assert_equal %i[nd_1st nd_2nd nd_aid nd_alen nd_argc nd_args nd_beg nd_body],
                 RubyNode.instance_methods.grep(/^nd_/).sort.first(8)
  end

  def test_attribs_hash
    assert_equal "#<RubyNode :call>", sum.inspect
    attributes = sum.attribs_hash
    assert_equal({ mid: ":+", recv: "#<RubyNode :lit>", args: "#<RubyNode :array>" },
                 attributes.transform_values(&:inspect))
    assert_equal({ lit: 1 }, attributes[:recv].attribs_hash)
    assert_equal({ next: "false", head: "#<RubyNode :lit>", alen: "1" },
                 attributes[:args].attribs_hash.transform_values(&:inspect))
    assert_equal({ lit: 2 }, attributes[:args].attribs_hash[:head].attribs_hash)
  end

  def test_transform
    assert_equal [:call, { mid: :+, recv: ONE, args: [:array, [TWO]] }], sum.transform
  end

  def test_keep_array_nodes
    assert_equal [:array, [TWO]], sum.nd_args.transform
    assert_equal [:array, { next: false, head: TWO, alen: 1 }], sum.nd_args.transform(keep_array_nodes: true)
  end

  def test_keep_block_nodes
    assert_equal "#<RubyNode :block>", statements.inspect
    assert_equal [:block, [FOO, BAR]], statements.transform
    assert_equal [:block, { next: [:block, { next: false, head: BAR }], head: FOO }],
                 statements.transform(keep_block_nodes: true)
  end

  def test_keep_newline_nodes
    assert_equal [:block, [[:newline, { next: FOO }], [:newline, { next: BAR }]]],
                 statements.transform(keep_newline_nodes: true)
  end

  def test_include_node
    block = statements
    assert_equal [:block, [[:vcall, { mid: :foo, node: block.nd_head.nd_next }],
                           [:vcall, { mid: :bar, node: block.nd_next.nd_head.nd_next }]]],
                 block.transform(include_node: true)
    call = sum
    assert_equal [:call, { mid: :+, recv: [:lit, { lit: 1, node: call.nd_recv }],
                           args: [:array, [[:lit, { lit: 2, node: call.nd_args.nd_head }]]], node: call }],
                 call.transform(include_node: true)
  end

  def test_options_combine
    root = "[]; foo".parse_to_nodes.nd_next
    options = { keep_block_nodes: true, keep_newline_nodes: true, include_node: true }
    statement = [:newline, { next: [:vcall, { mid: :foo, node: root.nd_head.nd_next }], node: root.nd_head }]
    assert_equal [:block, { head: statement, next: false, node: root }], root.transform(options)
  end

  def test_methods
    sum = [:call, { mid: :+, recv: [:ivar, { vid: :@bar }], args: [:array, [[:lvar, { cnt: 2, vid: :x }]]] }]
    expected = [:scope, { next: [:block, [[:args, { rest: -1, cnt: 1, opt: false }], sum]],
                          rval: [:cref, { next: [:cref, { next: false, clss: Object }], clss: A }],
                          tbl: [:x] }]
    assert_equal expected, A.instance_method(:foo).body_node.transform
    assert_equal expected, A.new.method(:foo).body_node.transform
  end

  def test_procs
    assert_equal [:call, { mid: :+, recv: [:dvar, { vid: :x }], args: [:array, [[:lit, { lit: 23 }]]] }],
                 ADD_23.body_node.transform
    assert_equal [:dasgn_curr, { value: false, vid: :x }], ADD_23.var_node.transform
    assert_equal [:cref, { next: false, clss: Object }], ADD_23.cref_node.transform
  end

  def test_begin_blocks_as_in_ruby18
    assert_equal P_TWO, "BEGIN { p 1 }; p 2".parse_to_nodes(prelude: false).transform
    assert_equal BEGIN_SCOPE, "BEGIN { p 1 }; p 2".parse_begin_to_nodes.transform
  end

  def test_begin_blocks_as_in_ruby19
    assert_equal [:prelude, { head: BEGIN_SCOPE, body: P_TWO }], "BEGIN { p 1 }; p 2".parse_to_nodes.transform
  end

  IRB_SESSION = <<~RUBY
    require "rubynode"
    def show(value) = puts("RESULT \#{[Marshal.dump(value)].pack("m0")}")
    show defined?(z)
    show "z".parse_to_nodes.transform
    z = 42
    show defined?(z)
    show "z".parse_to_nodes.transform
    show binding.local_variables.index(:z) + 2
    class A
      def foo(x)
        @bar + x
      end
    end
    show A.instance_method(:foo).body_node.transform
    add_23 = proc { |x| x + 23 }
    show [add_23.body_node, add_23.var_node, add_23.cref_node].map(&:transform)
    show proc { z }.body_node.transform.first
  RUBY

  def test_in_irb
    output = ruby("-e", 'require "irb"; IRB.start', "--", "-f", "--noecho", "--noprompt", input: IRB_SESSION)
    results = output.scan(%r{RESULT ([\w+/=]+)}).map { |(text)| Marshal.load(text.unpack1("m0")) } # rubocop:disable Security/MarshalLoad
    cnt = results[4]
    assert_equal [nil, [:vcall, { mid: :z }], "local-variable", [:lvar, { cnt:, vid: :z }], cnt,
                  A.instance_method(:foo).body_node.transform,
                  [ADD_23.body_node, ADD_23.var_node, ADD_23.cref_node].map(&:transform), :lvar], results
  end
end
