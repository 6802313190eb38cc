# frozen_string_literal: true

class RubyNode
  module Flow
    # The control flow of one method, block, lambda, class body or program, as it was when it was analysed.
    class Graph
      EDGE_KINDS = { "true" => :if_true, "false" => :if_false }.freeze
      private_constant :EDGE_KINDS
      private_class_method :new

      # The blocks have the entry first and the exit last. Each edge leads forward unless it closes a loop.
      attr_reader :blocks, :edges, :definitions

      # Nothing is made later, so a frozen graph can be read.
      def initialize(analysis, id)
        @analysis = analysis
        @id = id
        @blocks = parts(BasicBlock, analysis.blocks(id))
        @definitions = parts(Definition, analysis.definitions(id))
        @edges = analysis.edges(id).map { |row| edge(*row) }.freeze
      end

      def code = @analysis.code(@id)

      # The graphs of the blocks, methods and classes in it.
      def children = @analysis.children(@id).map { |id| @analysis.graph(id) }

      # The blocks that have a path from the entry, in the order in which a depth-first search leaves them.
      def postorder = @analysis.postorder(@id).map { |id| blocks.fetch(id) }

      # Carries `start` from the entry, or backward from the exit, along all edges until nothing changes. The
      # block gives the state on the other side of a basic block, and `join` the state where two paths meet.
      def solve(direction, start:, join:, &transfer)
        unless %i[forward backward].include?(direction)
          raise ArgumentError, "the direction is :forward or :backward, not #{direction.inspect}"
        end
        raise ArgumentError, "no block given" unless transfer

        Solution.send(:new, self, direction == :forward, start, join.to_proc, transfer)
      end

      # What a Variable reads or sets, here or in a graph below; for `x += 1` as a whole, what it reads.
      def definition_of(variable)
        place = @analysis.definition_of(variable)
        place && @analysis.definition(place)
      end

      def to_s = blocks.join
      def inspect = "#<#{self.class} of #{code.class}, #{blocks.size} blocks>"

      private

      def edge(from, to, kind)
        Edge.new(blocks.fetch(from), blocks.fetch(to), EDGE_KINDS.fetch(kind.name, kind)).freeze
      end

      def parts(type, rows)
        rows.each_with_index.map { |row, index| type.send(:new, @analysis, [@id, index], row) }.freeze
      end
    end
  end
end
