# frozen_string_literal: true

class RubyNode
  module Flow
    # Code that runs from its beginning to its end, unless it raises.
    class BasicBlock
      private_class_method :new

      # Its place in the graph's `blocks`.
      attr_reader :id

      def initialize(analysis, place, row)
        @analysis = analysis
        @graph_id, @id = place
        @reachable, @dominator, @subtree, @incoming, @outgoing, @heads = row
      end

      def graph = @analysis.graph(@graph_id)

      # What is completed here, in order: statements, and operands whose values later code takes up.
      def statements = @analysis.statements(@graph_id, id)

      # What decides between its :if_true and :if_false edges.
      def condition = @analysis.condition(@graph_id, id)

      def phis = @heads.map { |index| graph.definitions.fetch(index) }.select { |head| head.kind == :phi }

      # In SSA form, as `rubynode flow` prints them.
      def lines = @analysis.lines(@graph_id, id)

      def incoming = @incoming.map { |index| graph.edges.fetch(index) }
      def outgoing = @outgoing.map { |index| graph.edges.fetch(index) }
      def predecessors = incoming.map(&:from).uniq
      def successors = outgoing.map(&:to).uniq

      # False if no path leads here, or constants rule out each one.
      def reachable? = @reachable

      # The immediate one.
      def dominator = @dominator && graph.blocks.fetch(@dominator)

      # Whether every path from the entry to `other` passes here.
      def dominates?(other) = other.graph.equal?(graph) && subtree.cover?(other.subtree)

      # The blocks that it does not strictly dominate, although it dominates one of their predecessors.
      def dominance_frontier
        @analysis.dominance_frontier(@graph_id, id).map { |other| graph.blocks.fetch(other) }
      end

      # The names of the locals whose values may still be read.
      def live_in = @analysis.live(@graph_id, id, false)
      def live_out = @analysis.live(@graph_id, id, true)

      def to_s
        heading = "B#{id}#{" exit" if equal?(graph.blocks.last)}#{" unreachable" unless reachable?}:"
        "#{[heading, *lines, *arrows].join("\n  ")}\n"
      end

      def inspect = "#<#{self.class} B#{id}>"

      protected

      # The places of the blocks that it dominates, in a walk of the dominator tree.
      attr_reader :subtree

      private

      def arrows
        targets = outgoing.map do |edge|
          "B#{edge.to.id}#{" on #{edge.kind.name.delete_prefix("if_")}" unless edge.kind == :normal}"
        end
        targets.empty? ? [] : ["-> #{targets.join(", ")}"]
      end
    end
  end
end
