# frozen_string_literal: true

class RubyNode
  module AST
    # A field that holds several objects. It reads as an Array does, and changing it edits its owner.
    class List
      include Enumerable

      READERS = %i[+ - last values_at index rindex reverse rotate slice fetch join each_index].freeze
      EDITS = %i[insert unshift prepend concat pop shift delete_at slice! clear replace reverse! rotate!
                 sort_by! map! select! filter! keep_if reject! delete_if].freeze
      private_constant :READERS, :EDITS
      private_class_method :new

      def initialize(owner, slot)
        @owner = owner
        @slot = slot
      end

      # An Array of the objects, which is the caller's own.
      def to_a = Code.list(@owner, @slot)
      alias to_ary to_a
      alias deconstruct to_a
      alias dup to_a

      def size = Code.list_size(@owner, @slot)
      alias length size

      def empty? = size.zero?
      def ==(other) = to_a == Array.try_convert(other)
      def inspect = to_a.inspect

      def [](index, *length)
        index.is_a?(Integer) && length.empty? ? Code.list_item(@owner, @slot, index) : to_a[index, *length]
      end

      def []=(*place, node)
        is_one = place.size == 1 && place.first.is_a?(Integer) && node.is_a?(Node)
        return if is_one && Code.set_list_item(@owner, @slot, place.first, node)

        Code.set_list(@owner, @slot, to_a.tap { _1[*place] = node })
      end

      # Of the objects that it has when this is called.
      def each(&) = block_given? ? tap { to_a.each(&) } : to_enum(:each) { size }

      def <<(node) = tap { Code.append(@owner, @slot, node) }
      def push(*nodes) = nodes.size == 1 ? self << nodes.first : concat(nodes)
      alias append push

      # One of its own objects goes alone; any other takes those that are `==` to it.
      def delete(node)
        doomed = any? { |item| item.equal?(node) } ? [node] : select { |item| item == node }
        doomed.each(&:remove).last
      end

      READERS.each do |name|
        Classes.share(self, name) { |*arguments, &block| to_a.public_send(name, *arguments, &block) }
      end

      EDITS.each do |name|
        Classes.share(self, name) do |*arguments, &block|
          items = to_a
          result = items.public_send(name, *arguments, &block)
          Code.set_list(@owner, @slot, items)
          result.equal?(items) ? self : result
        end
      end
    end
  end
end
