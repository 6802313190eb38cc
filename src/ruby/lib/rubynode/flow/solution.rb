# frozen_string_literal: true

class RubyNode
  module Flow
    # The result of Graph#solve: the state where each block begins and where it ends.
    class Solution
      SPARE_ROUNDS = 1000
      private_constant :SPARE_ROUNDS
      private_class_method :new

      def initialize(graph, forward, start, join, transfer)
        @exit = graph.blocks.last
        @forward = forward
        @start = start
        @join = join
        @transfer = transfer
        @inputs, @outputs, @starts, @stale = Array.new(4) { {}.compare_by_identity }
        solve(graph)
      end

      # Nil for a block that no edge leads to.
      def before(block) = (@forward ? @inputs : @outputs)[block]
      def after(block) = (@forward ? @outputs : @inputs)[block]

      def inspect = "#<#{self.class} for #{@inputs.size} blocks>"

      private

      # Going backward, a loop with no way out starts as the exit does: only an exception ends it.
      def solve(graph)
        order = @forward ? graph.postorder.reverse : graph.postorder
        first = @forward ? graph.blocks.first : @exit
        [*(order & [first]), *order].each { |block| settle(block, order) unless @inputs.key?(block) }
      end

      def settle(first, order)
        @starts[first] = @start
        @stale[first] = true
        (SPARE_ROUNDS + order.size).times do
          order.each { |block| update(block) if @stale.delete(block) }
          break if @stale.empty?
        end
        raise ArgumentError, "the states of the analysis do not settle" unless @stale.empty?
      end

      def update(block)
        input = joined(arriving(block))
        output = joined([@transfer.call(block, input.dup), *of_handlers(block)])
        return if @inputs.key?(block) && input == @inputs[block] && output == @outputs[block]

        @inputs[block] = input
        @outputs[block] = output
        downstream(block).each { |other| @stale[other] = true }
      end

      # An exception can leave a block at any moment, so an edge to a handler meets both sides of the block.
      def arriving(block)
        states = known(@starts, [block]) + known(@outputs, upstream(block))
        @forward ? states + known(@inputs, to_handlers(block.incoming).map(&:from)) : states
      end

      def upstream(block) = @forward ? block.predecessors : block.successors
      def downstream(block) = @forward ? block.successors : block.predecessors
      def of_handlers(block) = @forward ? [] : known(@outputs, to_handlers(block.outgoing).map(&:to))
      def to_handlers(edges) = edges.select { |edge| edge.kind == :exception && !edge.to.equal?(@exit) }
      def known(states, blocks) = blocks.select { |block| states.key?(block) }.map { |block| states[block] }

      # The copy lets `join` and `transfer` change their first state in place.
      def joined(states) = states.drop(1).reduce(states.first.dup) { |sum, state| @join.call(sum, state) }
    end
  end
end
