# frozen_string_literal: true

class RubyNode
  module Live
    # Code that Ruby was given as a string.
    class EvalScript
      # A script must not keep its own bytecode alive. A block does so for the bodies around it.
      TOPS = ObjectSpace::WeakMap.new

      def initialize(top, text)
        TOPS[self] = top
        @text = String.new(text).freeze
        @line = top.first_lineno
        @outlines = {}
      end

      def node_for(iseq, block)
        block ? outline(iseq, outer_locals(iseq, block)).node_for(iseq) : method_node(iseq)
      rescue SyntaxError => e
        Live.refuse(iseq, "cannot be parsed: #{e.message}")
      end

      private

      def outline(iseq, locals)
        @outlines[locals] ||= Outline.new(@text, iseq.path, line: first_line(iseq), locals:)
      end

      # A method has no binding that would tell the locals around it, and the text may need them, as
      # `total /2` does. The method itself never does.
      def method_node(iseq)
        outline(iseq, []).node_for(iseq)
      rescue SyntaxError, SourceError
        Outline.new(text_of_only(iseq), iseq.path, line: first_line(iseq)).node_for(iseq)
      end

      # The code before it becomes blank, so that it keeps its place and its magic comments.
      def text_of_only(iseq)
        from, to = Bytecode.location(iseq).each_slice(2).map { |line, column| offset(iseq, line, column) }
        bytes = @text.b
        comments = bytes[/\A(?:[ \t]*(?:#.*|\r)?\n)*/]
        (comments + bytes[comments.size...from].tr("^\n",
                                                   " ") + bytes[from...to]).force_encoding(@text.encoding)
      end

      def offset(iseq, line, column) = @text.b.lines.first(line - first_line(iseq)).sum(&:size) + column

      # Older Rubies say that a program given with -e begins on line 0.
      def first_line(iseq) = iseq.path == "-e" ? 1 : @line

      # Those that the block sees, and that the text itself did not declare.
      def outer_locals(iseq, block)
        @declared ||= TOPS[self]&.then { |top| Bytecode.surrounding_locals(top) }
        tables = @declared && @declared[Bytecode.place(iseq)]
        tables ? block.binding.local_variables.difference(*tables) : []
      end
    end
  end
end
