# frozen_string_literal: true

require_relative "helper"

# Frozen code objects, and Ractors.
class SharingTest < GemTest
  include RubyNode::AST

  EDITS = [
    proc { _1.fn = "g" }, proc { _1.is_safe = true }, proc { _1.receiver = Self.new }, proc { _1.args = [] },
    proc { _1.args << Self.new }, proc { _1.args[0] = Self.new }, proc { _1.args.clear },
    proc { _1.function = :g }, proc { _1.args[0].value = 2 }, proc { _1.args[1].value = "b" },
    proc { _1.args[0].remove }, proc(&:remove),
    proc { _1.args[0].insert_after(Self.new) }, proc { _1.replace_with(Self.new) },
    proc { _1.block.params[0].kind = :rest }, proc { _1.block.params[0].ssa_number = 1 },
    proc { |call| call.replace_nodes(Literal) { Self.new } }, proc { _1.parent.rename_local("a", "c") }
  ].freeze

  def test_a_frozen_object_refuses_edits
    text = "a = 1; f(1, 'a') { |b| a }"
    call = RubyNode::AST.parse(text).body.last.freeze
    EDITS.each { |edit| assert_raises(FrozenError, edit.inspect) { edit.call(call) } }
    assert_equal [text, false, true], [call.parent.to_ruby, call.dup.frozen?, call.clone.frozen?]
  end

  def test_a_field_takes_a_copy_of_a_frozen_object
    body = RubyNode.to_ast("a; b").freeze
    function = Lambda.new([], body)
    function.body.body.first.fn = "c"
    assert_equal ["a; b", nil, %w[c b]], [body.to_ruby, body.parent, function.used_names]
  end

  IN_RACTORS = <<~RUBY
    require "rubynode"
    Warning[:experimental] = false
    def work(shared, a)
      code = RubyNode.to_ast("b = 1; f(b)").rename_local("b", "c")
      code.body.last.args.unshift(RubyNode::AST::Literal.new(/d/))
      RubyNode::AST::Visitor.new.walk(code)
      live = begin; method(:work).body_node; rescue RubyNode::SourceError => e; e.message; end
      ["yield a".parse_to_nodes.transform.first, shared.to_ruby, code.to_ruby, code.to_ssa.blocks.size, live]
    end
    shared = Ractor.make_shareable("1 + 2".parse_to_nodes)
    ractors = Array.new(3) { Ractor.new(shared) { |node| Array.new(20) { work(node, 1) }.uniq } }
    puts ractors.map { _1.respond_to?(:value) ? _1.value : _1.take }.uniq
  RUBY

  def test_ractors
    assert_equal ["yield", "1 + 2", "c = 1; f(/d/, c)", "2",
                  "only the main Ractor can find the source of live code"],
                 run_program("main.rb" => IN_RACTORS).lines(chomp: true)
  end
end
