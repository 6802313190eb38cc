# frozen_string_literal: true

require "set"
require_relative "helper"
require_relative "../flow/programs"
require_relative "../flow/stage"

class FlowTest < GemTest
  AST = RubyNode::AST

  def count_to(limit)
    index = 0
    index += 1 while index < limit
    index
  end

  def position(object) = object.begin_position.then { [_1.line, _1.char_column + 1] }

  def test_a_live_method
    graph = RubyNode.to_ssa(method(:count_to))
    entry, head, body, after, last = graph.blocks
    assert_equal %w[limit_1 index_1 index_3 index_2 limit_1 index_2],
                 graph.code.find_nodes(AST::Variable).sort_by { position(_1) }.map(&:name)
    assert_equal(["limit; index = 0", "", "index += 1"], [entry, head, body].map { _1.statements.join("; ") })
    assert_same graph.code.find_nodes(AST::While).first.condition, head.condition
    assert_equal [[entry, body], [body, after]], [head.predecessors, head.successors]
    assert_equal %i[if_true if_false], head.outgoing.map(&:kind)
    assert_equal [nil, head, true, false],
                 [entry.dominator, after.dominator, head.dominates?(last), body.dominates?(after)]
    assert_equal [%w[limit index], %w[index]], [body.live_out, after.live_in]
  end

  def test_definitions_and_uses
    code = AST.parse("x = 1; x = :b if a; each { p x }; y = nil; binding if false")
    graph = code.to_cfg
    assert_empty code.find_nodes(AST::Variable).filter_map(&:ssa_number)
    phi = graph.blocks.flat_map(&:phis).first
    assert_equal({ "x_1" => 1, "x_2" => :b }, phi.operands.to_h { [_1.name, _1.constant] })
    assert_equal [graph.children.first.code], phi.uses
    assert_equal([[phi], [phi]], phi.operands.map(&:users))
    assert_predicate phi, :open?
    assert_equal [true, nil], graph.definition_of(code.body[3].write).then { [_1.constant?, _1.constant] }
    assert_nil graph.definition_of(code)
  end

  def test_options_and_errors
    sums = [false, true].map { RubyNode.to_cfg("x = 1 + 2", fold: _1).definitions.first }
    assert_equal [nil, 3], sums.map(&:constant)
    dead = RubyNode.to_cfg("raise; a", trust_raise: true).blocks[1]
    refute dead.reachable? || dead.dominator || dead.graph.blocks[0].dominates?(dead)
    assert_raises(ArgumentError) { RubyNode.to_cfg(method(:puts)) }
    assert_raises(TypeError) { RubyNode.to_cfg("a").definition_of("x") }
    assert_raises(NoMethodError) { RubyNode::Flow::Graph.new(nil, 0) }
  end

  def test_a_proc_shares_the_locals_around_it
    total = 0
    graph = RubyNode.to_ssa(proc { |item| total += item })
    totals = graph.definitions.select { _1.basename == "total" }
    assert_equal [%i[outer shared assignment], true], [totals.map(&:kind), totals.all?(&:open?)]
  end

  def test_a_graph_keeps_its_code_alive
    blocks = Array.new(20) { RubyNode.to_cfg("x = #{_1}; x").blocks.first }
    GC.start
    GC.compact
    assert_equal(Array.new(20) { "x = #{_1}" }, blocks.map { _1.statements.first.to_s })
  end

  def all_graphs(graph) = [graph, *graph.children.flat_map { all_graphs(_1) }]

  def test_a_frozen_graph_can_be_read
    source = "x = 1; x = 2 if a; each { x }"
    graph = RubyNode.to_cfg(source)
    frozen = RubyNode.to_cfg(source)
    [frozen, *frozen.instance_variables.map { frozen.instance_variable_get(_1) }].each(&:freeze)
    (frozen.blocks + frozen.definitions).each(&:freeze)
    read = lambda do |one|
      [one.to_s, one.edges.size, one.children.join, one.postorder.map(&:id), one.blocks.map(&:live_in),
       one.definitions.map { _1.sources.map(&:name) }, solved_liveness(one).before(one.blocks.first)]
    end
    assert_equal read[graph], read[frozen]
  end

  def random_graphs
    generator = Programs.new(3)
    Array.new(40) { all_graphs(RubyNode.to_cfg(generator.next_program.text)) }.flatten
  end

  def search(block, seen, order)
    block.successors.each { search(_1, seen, order) if seen.add?(_1) }
    order << block
  end

  def test_frontiers_and_postorder_follow_their_definitions
    random_graphs.each do |graph|
      assert_equal search(graph.blocks.first, Set[], []), graph.postorder
      graph.blocks.each do |block|
        expected = graph.blocks.select do |other|
          other.predecessors.any? { block.dominates?(_1) } && (other == block || !block.dominates?(other))
        end
        assert_equal expected, block.dominance_frontier
      end
    end
  end

  def test_the_solver_finds_the_dominators
    random_graphs.each do |graph|
      # A block dominates its handler even though it may not run to its end.
      next if graph.edges.any? { _1.kind == :exception }

      solution = graph.solve(:forward, start: Set[], join: :&) { |block, passed| passed << block }
      graph.postorder.each do |block|
        assert_equal graph.blocks.select { _1.dominates?(block) }.to_set, solution.after(block)
      end
    end
  end

  def solved_liveness(graph)
    graph.solve(:backward, start: [], join: :|) do |block, live|
      [block.condition, *block.statements.reverse].compact.reduce(live) do |names, code|
        next names - [code.write.basename] if code.is_a?(AST::Assign)

        names | code.find_nodes(AST::Variable).map(&:basename)
      end
    end
  end

  def test_the_solver_going_backward
    ["x = 1; y = 2; while a(x) do x = 3; p y end", "x = 1; while true do p x end"].each do |source|
      graph = RubyNode.to_cfg(source)
      solution = solved_liveness(graph)
      graph.postorder.each do |block|
        assert_equal [block.live_in, block.live_out],
                     [solution.before(block).sort, solution.after(block).sort]
      end
    end
  end

  def test_the_solver_lets_an_exception_cut_a_block_short
    graph = RubyNode.to_cfg("a; begin; b; ensure; c; end; return; d")
    forward, backward = %i[forward backward].map do |direction|
      graph.solve(direction, start: [], join: :&) { |block, run| run | block.statements.map(&:to_s) }
    end
    block_of = ->(text) { graph.blocks.find { _1.statements.join == text } }
    assert_equal [%w[a], %w[c], nil],
                 [forward.before(block_of["c"]), backward.before(block_of["b"]), forward.after(block_of["d"])]
  end

  def test_the_solver_refuses_what_it_cannot_do
    graph = RubyNode.to_cfg("a while b")
    assert_raises(ArgumentError) { graph.solve(:up, start: 0, join: :+) { |_, state| state } }
    assert_raises(ArgumentError) { graph.solve(:forward, start: 0, join: :+) }
    error = assert_raises(ArgumentError) { graph.solve(:forward, start: 1, join: :+) { |_, state| state } }
    assert_includes error.message, "do not settle"
  end

  def test_it_agrees_with_the_command_on_real_files
    files = Dir["#{RbConfig::CONFIG["rubylibdir"]}/{optparse,resolv,pp,time,net/http/*}.rb"]
    refute_empty files
    files.each do |file|
      program = AST.parse(File.read(file, encoding: Encoding::UTF_8))
      graphs = all_graphs(program.to_ssa)
      printed = output_of("flow", file).split("\n\n").map { "#{_1.lines.drop(1).join}\n" }
      assert_equal printed.map { shape(_1) }.sort, graphs.map { shape(_1.to_s) }.sort, file
      assert_numbered program, file if graphs.flat_map(&:blocks).all?(&:reachable?)
    end
  end

  # Code objects may be spelt differently.
  def shape(text) = text.scrub.scan(/^B.*|^  ->.*|\b[a-z_]\w*_\d+\b/).join(" ")

  def assert_numbered(program, file)
    locals = program.find_nodes(AST::Variable).select { _1.basename.match?(/\A[a-z]/) }
    unnumbered = locals.reject { _1.ssa_number || (_1.is_a?(AST::Parameter) && _1.kind == :block_local) }
    assert_empty unnumbered.map { position(_1) }, file
  end

  def test_each_read_on_ruby_sees_one_of_its_sources
    generator = Programs.new(2)
    programs = Array.new(100) { generator.next_program }.reject(&:copies)
    checked = programs.each_with_index.sum do |program, seed|
      graph = RubyNode.to_cfg(program.text)
      reads = graph.code.find_nodes(AST::Variable).to_h { [position(_1), _1] }
      Stage.observations(program, seed).to_a.each do |site, seen|
        sources = graph.definition_of(reads.fetch(program.sites.fetch(site))).sources
        assert sources.any? { explains?(_1, seen, program) }, "Read #{site} saw #{seen}:\n#{program.text}"
      end.size
    end
    assert_operator checked, :>, 300
  end

  def explains?(source, seen, program)
    return source.open? if seen == "-1"
    return source.kind == { "nil" => :initial, "0" => :parameter }[seen] unless program.origin(seen)

    # A named group has no object.
    source.node ? position(source.node) == program.origin(seen) : seen.start_with?('"')
  end
end
