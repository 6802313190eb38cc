# frozen_string_literal: true

class RubyNode
  module AST
    # Moves the statements of an edited function back to the lines that they had, by adding and removing line
    # breaks. Each change is kept only if the text still reads as the same code.
    class LineAlignment
      JOINTS = ["; ", " "].freeze

      # Those of every body in it, in an order that depends on the code alone.
      def self.statements(function)
        function.find_nodes(Brace).reject(&:is_paren).flat_map { |body| body.body.to_a }
      end

      # The block gives the function of a text, or raises SyntaxError.
      def initialize(text, &parser)
        @parser = parser
        @text = text
        @meaning = @function = parser.call(text)
        @statements = LineAlignment.statements(@function)
      end

      # `lines` has the line that each of the `statements` wants, or nil.
      def text_with(lines)
        return @text unless lines.size == @statements.size

        floor = @function.range.begin
        in_order(lines).each do |index|
          align(index, lines[index], floor)
          floor = start(index)
        end
        @text
      end

      private

      def start(index) = @statements[index].range.begin
      def line(index) = @statements[index].begin_position.line

      # A statement that was moved up would push all the others down.
      def in_order(lines)
        wanted = lines.each_index.select { |index| lines[index] }.sort_by { |index| [start(index), index] }
        wanted.zip(wanted.drop(1)).filter_map { |one, other| one unless other && lines[one] > lines[other] }
      end

      # The text before `floor` is settled.
      def align(index, wanted, floor)
        limit = start(index)
        while line(index) > wanted && (gap = last_line_break(floor, limit))
          JOINTS.any? { |joint| try(gap, joint) }
          limit = gap.begin
        end
        try(start(index)...start(index), "\n" * (wanted - line(index))) if line(index) < wanted
      end

      # With the comment before it.
      def last_line_break(floor, limit)
        at = @text.byteslice(floor...limit).b.rindex("\n") or return
        ending = floor + at
        comment = @function.comments.find { |one| (one.range.end..(one.range.end + 1)).cover?(ending) }
        (comment ? comment.range.begin : ending)..ending
      end

      def try(range, replacement)
        text = @text.b.tap { |bytes| bytes[range] = replacement }.force_encoding(@text.encoding)
        function = @parser.call(text)
        statements = LineAlignment.statements(function) if function == @meaning
        return false unless statements&.size == @statements.size

        @text = text
        @function = function
        @statements = statements
      rescue SyntaxError
        false
      end
    end
  end
end
