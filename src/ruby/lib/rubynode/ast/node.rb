# frozen_string_literal: true

class RubyNode
  module AST
    # What all code objects can do, beside what the extension gives them.
    class Node
      # Takes the fields in their order, or by name.
      def self.new(...)
        row = Classes.row(self)
        raise NoMethodError, "#{self} is abstract; make one of its subclasses" if row.abstract

        Code.create(self, row.kind).tap { |node| node.send(:initialize, ...) }
      end

      def initialize(*values, **keywords)
        Classes.named(self.class, values, keywords).each { |name, value| public_send(:"#{name}=", value) }
      rescue StandardError
        Code.abandon(self)
        raise
      end

      def dup = copy

      def clone(freeze: nil)
        if freeze.nil? ? frozen? : freeze
          copy.freeze
        else
          copy
        end
      end

      def to_s = to_ruby

      def inspect
        text = to_ruby.strip
        start = text.lines.first.to_s.chomp[0, 60]
        "#<#{self.class} #{start}#{"..." unless start == text}>"
      rescue ArgumentError, EncodingError
        "#<#{self.class}>"
      end

      # For hash patterns: the fields.
      def deconstruct_keys(keys)
        names = Classes.field_names(self.class)
        (keys ? names & keys : names).to_h { |name| [name, public_send(name)] }
      end

      # This object and all below it that are of one of the classes and pass the block, parents first.
      def find_nodes(*classes, &test)
        found = of_classes(Code.descendants(self, false), classes)
        test ? found.select(&test) : found
      end

      # Replaces each object for which the block gives another, children first. Returns what now stands for
      # this one.
      def replace_nodes(*classes)
        of_classes(Code.descendants(self, true), classes).each do |node|
          holder = Code.holder(node)
          # An earlier call of the block may have removed it.
          other = ((holder || equal?(node)) && yield(node)) || next
          return Code.give_way(self, holder, other) if equal?(node)

          node.replace_with(other) if Code.holder(node)
        end
        self
      end

      private

      def of_classes(nodes, classes)
        classes.empty? ? nodes : nodes.select { |node| classes.any? { |klass| node.is_a?(klass) } }
      end
    end
  end
end
