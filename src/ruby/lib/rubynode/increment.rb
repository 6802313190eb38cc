# frozen_string_literal: true

require "rbconfig"
require_relative "../rubynode"
require_relative "loader"

# Lets the application's files that are loaded from now on use `++` and `--`.
class RubyNode
  private_constant :Loader

  # Ruby's main program, which no hook reaches. The loader itself refuses one that is a file.
  module MainProgram
    class << self
      def check
        if Process.argv0 == "-"
          running? ? refuse("-", redirected_input) : lower_input
        else
          refuse("-e", Live::CommandLine.new.current_text)
        end
      end

      private

      def running? = Thread.main.backtrace_locations.any? { _1.path == "-" && _1.lineno.positive? }

      # What came through a pipe is gone.
      def redirected_input = ($stdin.pread($stdin.stat.size, 0) if !$stdin.closed? && $stdin.stat.file?)

      def refuse(name, text)
        return unless text && Lowering.of_script(text, name, false).first == :lowered

        raise LoadError, "#{name} needs lowering, but #{Loader::TOO_LATE}"
      end

      def lower_input
        Loader::StandardInput.replace do |text|
          verdict, result = Lowering.of_script(text, "-", false)
          raise SyntaxError, result.force_encoding(Encoding::UTF_8) if verdict == :invalid

          verdict == :lowered ? result : text
        end
      end
    end
  end
  private_constant :MainProgram

  # Under the command, its loader is at work already, and its language counts.
  unless Object.const_defined?(:RubyNodeRun)
    Loader.install(Lowering.folder_of_gem)
    Loader.refuse_unlowered(caller_locations.filter_map(&:absolute_path).uniq, Loader::TOO_LATE)
    MainProgram.check
  end
end
