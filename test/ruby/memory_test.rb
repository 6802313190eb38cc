# frozen_string_literal: true

require_relative "helper"

class MemoryTest < GemTest
  SOURCE = "def f(é, b = 1.5r) = [/a+/i, 'text', :sym_é, #{"9" * 30}, 2i, { k: ->(x) { x } }]".freeze
  DEPTH = 100_000

  def collect
    GC.start
    GC.verify_compaction_references(toward: :empty) if GC.respond_to?(:verify_compaction_references)
  end

  def stressed
    GC.stress = 1 # minor collections, which also find a missing write barrier
    yield
  ensure
    GC.stress = false
  end

  def test_a_node_outlives_its_string_and_its_root
    text = +"a('inner')"
    leaves = Array.new(50) { |index| text.parse_to_nodes("file#{index}").nd_next.nd_args.nd_head }
    text.replace("?" * 100)
    collect
    assert_equal(Array.new(50) { |index| ["inner", "'inner'", "file#{index}"] },
                 leaves.map { |leaf| [leaf.nd_lit, leaf.source, leaf.file] })
  end

  def test_a_cref_keeps_its_class
    crefs = Array.new(20) do |index|
      owner = Class.new { const_set(:N, index) }
      owner.class_eval("def f = 1", __FILE__, __LINE__)
      owner.instance_method(:f).body_node.nd_rval
    end
    collect
    assert_equal([*0...20], crefs.map { |cref| cref.nd_clss::N })
  end

  def test_under_gc_stress
    work = lambda do
      root = node(SOURCE)
      [root.transform, root.attribs_hash.keys, root.children.map(&:source), root.to_ruby, root.nd_defn.nd_tbl,
       self.class.instance_method(:collect).body_node.transform, 1.method(:+).body_node.transform]
    end
    assert_equal work.call, stressed(&work)
  end

  def test_while_the_heap_is_compacted
    text = "#{SOURCE}\n" * 3000
    expected = node(SOURCE).transform
    GC.auto_compact = true
    assert_equal [expected], text.parse_to_nodes.transform[1].uniq
  ensure
    GC.auto_compact = false
  end

  def test_threads
    text = "#{SOURCE}\n" * 1000
    shared = text.parse_to_nodes
    results = Array.new(4) do
      Thread.new { [text.parse_to_nodes.transform, shared.transform, shared.children.last.line] }
    end
    assert_equal [[shared.transform, shared.transform, 1000]], results.map(&:value).uniq
  end

  def test_other_ractors_can_still_compile
    program = "r = Ractor.new { RubyVM::InstructionSequence.compile('proc { 7 }').eval.call }\n" \
              "p r.respond_to?(:value) ? r.value : r.take"
    assert_equal "7\n", ruby("-W0", "-rrubynode", "-e", program)
  end

  def test_a_deep_tree_on_a_small_stack
    text = "a#{" + a" * DEPTH}"
    Fiber.new do
      root = node(text)
      tree = root.transform
      collect
      depth = 0
      depth += 1 while (tree = tree[1][:recv])
      assert_equal [DEPTH, (DEPTH * 3) + 1, text],
                   [depth, root.each_node.count, root.to_ruby.gsub(/\s+/, " ")]
    end.resume
  end

  def test_nesting_past_the_limit_is_a_syntax_error
    Thread.new { assert_raises(SyntaxError) { ("[" * 2_000_000).parse_to_nodes } }.join
  end

  def test_an_interrupt_during_a_parse
    text = "#{SOURCE}\n" * 5000
    started = Queue.new
    thread = Thread.new do
      started << true
      loop { text.parse_to_nodes }
    rescue IOError => e
      e.message
    end
    started.pop
    thread.raise(IOError, "stop")
    assert_equal "stop", thread.value
  end

  # Each round would lose at least 200 KB, and so 300 MB in all, if its trees or its raises leaked.
  LEAK_CHECK = <<~'RUBY'
    def resident = File.read("/proc/self/status")[/VmRSS:\s*(\d+)/, 1].to_i / 1024
    padding = "# #{"x" * 200_000}\n"
    round = lambda do
      eval("#{padding}proc { 1 }").body_node
      "#{padding})".parse_to_nodes
    rescue SyntaxError
      nil
    end
    300.times { round.call }
    before = resident
    1500.times { round.call }
    puts resident - before
  RUBY

  def test_trees_errors_and_evals_are_freed
    skip "needs /proc" unless File.exist?("/proc/self/status")
    assert_operator Integer(ruby("-rrubynode", "-e", LEAK_CHECK)), :<, 150
  end
end
