# frozen_string_literal: true

require_relative "file_script"

class RubyNode
  module Live
    # The program of `ruby -e`, when Ruby compiled it before the gem could watch. Linux still has it.
    class CommandLine < FileScript
      FLAGS = /\A-(?:[acdhlnpsSUvwy]|W\d?|0\d*)*/
      PROGRAM_LINE = /#{FLAGS}e(?<line>.*)/m
      LONG_WITH_VALUE = /enable|disable|backtrace-limit|parser|crash-report|(?:external-|internal-)?encoding/
      TAKES_NEXT_WORD = /#{FLAGS}[CEIrX]\z|\A--#{LONG_WITH_VALUE}\z/

      # Read at once, because setting $0 overwrites it.
      WORDS = (FileScript.read("/proc/self/cmdline")&.b&.split("\0", -1) if $PROGRAM_NAME == "-e")

      def initialize = super("-e", nil)

      def current_text
        words = WORDS&.drop(1) || []
        lines = []
        while (word = words.shift)&.start_with?("-") && word != "--"
          lines << take_line(word, words)
        end
        lines.compact.join("\n").force_encoding(Encoding.find("locale")) if lines.any?
      end

      private

      # Consumes one option, and gives its line of the program, if any.
      def take_line(option, words)
        line = option[PROGRAM_LINE, "line"]
        return line.empty? ? words.shift : line if line

        words.shift if option.match?(TAKES_NEXT_WORD)
        nil
      end
    end
  end
end
