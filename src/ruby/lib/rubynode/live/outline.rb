# frozen_string_literal: true

class RubyNode
  module Live
    # The methods and blocks of one source, by the places that their bytecode gives.
    class Outline
      KINDS = { defn: :method, defs: :method, iter: :block, lambda: :block, for: :block }.freeze
      BYTE_ORDER_MARK = "\uFEFF".b.freeze

      # The text with its extensions, such as `++`, written as plain Ruby.
      def self.lower(text, path)
        root = Native.parse(text, path, 1, [], false)
        root ? Native.lower(root).force_encoding(text.encoding) : text
      end

      # `compiled` is what Ruby was given, if that was the lowered text. It has the same methods and blocks in
      # the same order, but in other columns.
      def initialize(text, path, line: 1, locals: [], compiled: text)
        plain = callables(Native.parse(compiled, path, line, locals, true))
        written = compiled == text ? plain : callables(Native.parse(text, path, line, locals, false))
        @nodes = plain.map { |node| place_of(node) }.zip(written).to_h
        @marked_line = (line if text.b.start_with?(BYTE_ORDER_MARK))
      end

      def node_for(iseq)
        kind, line, column = Bytecode.place(iseq)
        column -= BYTE_ORDER_MARK.size if line == @marked_line && Bytecode.counts_byte_order_mark?(iseq)
        @nodes.fetch([kind, line, column]) { Live.refuse(iseq, "is not where Ruby compiled it from") }
      end

      private

      def callables(root) = root ? root.each_node.select { |node| KINDS.key?(node.type) } : []

      def place_of(node)
        kind = KINDS.fetch(node.type)
        position = kind == :method ? node.begin_position : node.end_position
        [kind, position.line, position.byte_column]
      end
    end
  end
end
