# frozen_string_literal: true

class RubyNode
  module Flow
    # One SSA name.
    class Definition
      private_class_method :new

      # `kind` is :initial, :parameter, :assignment, :phi, :outer or :shared.
      attr_reader :kind, :basename, :ssa_number

      def initialize(analysis, place, row)
        @analysis = analysis
        @place = place
        @kind, @basename, @ssa_number, @block, @open, @constant = row
        @basename.freeze
      end

      def name = "#{basename}_#{ssa_number}"
      def block = @analysis.graph(@place.first).blocks.fetch(@block)

      # The Variable or Parameter that is set, if one is written; for a :shared, the read.
      def node = @analysis.node(*@place)

      def constant? = !@constant.empty?

      # Nil too if it is not `constant?`.
      def constant = @constant.first

      # Of a phi, one for each of its block's `incoming`. Of a :shared, and of an :outer that cannot change,
      # the one before it.
      def operands = at(@analysis.operands(*@place))

      # The definitions of its graph that have it as an operand.
      def users = at(@analysis.users(*@place))

      # What reads it: Variables, `x += 1`, a bare `super`, and the blocks that capture it.
      def uses = @analysis.uses(*@place)

      # The reaching definitions: each :assignment, :parameter and :initial whose value it may hold.
      def sources = at(@analysis.sources(*@place))

      # Whether code that cannot be seen, as through `binding`, may read and set the local too.
      def open? = @open

      def to_s = name
      def inspect = "#<#{self.class} #{name} #{kind}>"

      private

      def at(places) = places.map { |place| @analysis.definition(place) }
    end
  end
end
