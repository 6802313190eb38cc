# frozen_string_literal: true

require_relative "helper"

class NodeTest < GemTest
  SLOT_READERS = %i[u1_as_long u1_cfunc u1_id u1_node u1_tbl u1_value u2_argc u2_id u2_node u2_value
                    u3_cnt u3_id u3_node u3_state u3_value].freeze
  EXAMPLES = File.read("#{BuiltGem::ROOT}/defs/nodes.def", encoding: Encoding::UTF_8)
                 .scan(/^NODE_TYPE\(\w+, "(\w+)", .*?, (".+"),$/)
                 .to_h { |type, example| [type.to_sym, example.undump] }.reject { |_, text| text.empty? }

  def test_the_core_has_no_views
    script = 'n = "1".parse_to_nodes; p n, n.methods & %i[attribs_hash transform], proc { a }.body_node'
    assert_equal "#<RubyNode :newline>\n[]\n#<RubyNode :newline>\n",
                 ruby("-w", "-rrubynode_ext", "-e", script)
  end

  def test_users_cannot_make_nodes
    assert_raises(NoMethodError) { RubyNode.new }
    assert_raises(TypeError, NoMethodError) { RubyNode.allocate }
    assert_raises(TypeError) { Marshal.dump(node("1")) }
  end

  def test_only_the_manual_s_constants_are_public
    assert_equal %i[AST Diagnostic Flow Pattern Position SourceError VERSION], RubyNode.constants.sort
    assert_equal output_of("--version")[/[\d.]+/], RubyNode::VERSION
  end

  def test_every_public_method_has_a_signature
    signatures = File.read("#{BuiltGem::ROOT}/src/ruby/sig/rubynode.rbs")[/.*^  private$/m]
    assert_equal RubyNode.public_instance_methods(false).sort,
                 signatures.scan(/^  (?:def|alias) ([^:. ]+)[: ]/).flatten.map(&:to_sym).sort
  end

  def test_fields
    call = "\n\na.b".parse_to_nodes("é.rb", 10).nd_next
    assert_equal [:call, "é.rb", 12, 12], [call.type, call.file, call.line, call.flags & 0xFFFFFFF]
    assert_equal ["(string)", 1], [node("a").file, node("a").line]
    assert_equal %i[modifier unless], node("a unless b").marks
  end

  def test_a_slot_of_another_kind_reads_as_nil
    call = node("a.b")
    assert_equal [:b, nil, nil, nil, false], [call.u2_id, call.u2_node, call.u1_id, call.u1_tbl, call.u3_node]
    assert_equal [0, 1], [node("a[0] ||= 1").nd_mid, node("a[0] &&= 1").nd_mid]
    assert_equal %i[a b], node("def f(a) = b = 1").nd_defn.nd_tbl
  end

  def test_no_reader_raises_on_any_type
    assert_operator EXAMPLES.size, :>, 100
    readers = SLOT_READERS + RubyNode.instance_methods.grep(/^nd_/)
    EXAMPLES.each do |type, text|
      nodes = text.parse_to_nodes(binding: blank_binding, target: "4.0").each_node.to_a
      assert_includes nodes.map(&:type), type
      nodes.product(readers) { |one, reader| one.public_send(reader) }
    end
  end

  def test_transform_agrees_with_the_command
    in_folder(EXAMPLES.transform_keys { |type| "#{type}.rb" }) do
      EXAMPLES.each do |type, text|
        assert_equal eval(output_of("parse", "#{type}.rb")),
                     text.parse_to_nodes(binding: blank_binding, target: "4.0").transform
      end
    end
  end

  def test_an_unknown_option_is_an_error
    assert_raises(ArgumentError) { node("1").transform(keep_arrays: true) }
  end

  def test_handles_on_one_node_are_equal
    call = node("1 + 1")
    assert_equal [call.nd_recv], [call.nd_recv, call.u1_node, call.nd_recv.dup].uniq
    refute_equal call.nd_recv, call.nd_args.nd_head
    refute_equal call, :call
  end

  def test_ranges_and_source
    call = node("x(\n'é', y.z)").nd_args.nd_next.nd_head
    assert_equal [9...12, "y.z"], [call.range, call.source]
    assert_equal [[2, 6, 5], [2, 9, 8]], [call.begin_position.to_a, call.end_position.to_a]
    assert_equal 5, call.begin_position.char_column
  end

  def test_heredoc_body
    assert_equal ["<<A", 4...7], [node("<<A\nhi\nA\n").source, node("<<A\nhi\nA\n").heredoc_body]
    assert_nil node("'a'").heredoc_body
  end

  def test_to_ruby
    assert_equal "a + b * 2", node("a+b*2").to_ruby
    assert_equal Encoding::EUC_JP, node("'あ'".encode("EUC-JP")).to_ruby.encoding
    assert_raises(ArgumentError) { node("def f(a) = 1").nd_defn.nd_next.nd_head.to_ruby }
  end

  def test_children_and_each_node
    call = node("a.b(1, 2)")
    assert_equal %i[vcall array], call.children.map(&:type)
    assert_equal ["a.b(1, 2)", "a", "1, 2", "1", "2"], call.each_node.map(&:source)
    assert_same(call, call.each_node { nil })
  end

  def test_array_patterns_have_the_shape_of_transform
    node("if a then b(1, 2) end") => [:if, { body: [:fcall, { mid:, args: }] }]
    args => [:array, [first, [:lit, { lit: }]]]
    assert_equal [:b, "1", 2], [mid, first.source, lit]
  end

  def test_hash_patterns
    calls = "a.b(1); c.b; d".parse_to_nodes.each_node.select do |one|
      one in { type: :call, mid: :b, args: false }
    end
    assert_equal ["c.b"], calls.map(&:source)
  end
end
