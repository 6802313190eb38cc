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
        locals = block ? outer_locals(iseq, block) : []
        outline = @outlines[locals] ||= Outline.new(@text, iseq.path, line: first_line(iseq), locals:)
        outline.node_for(iseq)
      rescue SyntaxError => e
        Live.refuse(iseq, "cannot be parsed: #{e.message}")
      end

      private

      # Older Rubies say that a program given with -e begins on line 0.
      def first_line(iseq) = iseq.path == "-e" ? 1 : @line

      # Those that the block sees, and that the text itself did not declare.
      def outer_locals(iseq, block)
        top = TOPS[self]
        declared = top && Bytecode.locals_around(iseq, top)
        declared ? block.binding.local_variables - declared : []
      end
    end
  end
end
