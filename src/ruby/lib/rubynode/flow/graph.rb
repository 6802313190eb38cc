# frozen_string_literal: true

class RubyNode
  module Flow
    # The control flow of one method, block, lambda, class body or program, as it was when it was analysed.
    class Graph
      EDGE_KINDS = { "true" => :if_true, "false" => :if_false }.freeze
      private_constant :EDGE_KINDS
      private_class_method :new

      def initialize(analysis, id)
        @analysis = analysis
        @id = id
      end

      def code = @analysis.code(@id)

      # The graphs of the blocks, methods and classes in it.
      def children = @analysis.children(@id).map { |id| @analysis.graph(id) }

      # The entry first and the exit last. Each edge leads forward unless it closes a loop.
      def blocks
        @blocks ||= @analysis.blocks(@id).each_with_index.map do |row, index|
          BasicBlock.send(:new, @analysis, [@id, index], row)
        end.freeze
      end

      def edges
        @edges ||= @analysis.edges(@id).map do |from, to, kind|
          Edge.new(blocks.fetch(from), blocks.fetch(to), EDGE_KINDS.fetch(kind.name, kind)).freeze
        end.freeze
      end

      def definitions
        @definitions ||= @analysis.definitions(@id).each_with_index.map do |row, index|
          Definition.send(:new, @analysis, [@id, index], row)
        end.freeze
      end

      # What a Variable reads or sets, here or in a graph below; for `x += 1` as a whole, what it reads.
      def definition_of(variable)
        site = @analysis.definition_of(variable)
        site && @analysis.definition(site)
      end

      def to_s = blocks.join
      def inspect = "#<#{self.class} of #{code.class}, #{blocks.size} blocks>"
    end
  end
end
