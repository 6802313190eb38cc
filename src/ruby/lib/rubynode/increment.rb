# frozen_string_literal: true

require "rbconfig"
require_relative "../rubynode"

# Lets the application's files that are loaded from now on use `++` and `--`.
class RubyNode
  # Ruby asks `RubyVM::InstructionSequence.load_iseq`, if there is one, before it compiles a file.
  module Increment
    LIBRARIES = %w[rubylibdir rubyarchdir sitedir sitearchdir vendordir vendorarchdir].freeze

    def load_iseq(path) = Increment.compile(path) || (super if defined?(super))

    class << self
      # Nil for a file that Ruby can load as it is.
      def compile(path)
        real_path = File.realpath(path)
        text = Live::FileScript.read(real_path) unless installed?(real_path)
        lowered = text && lower(text, path)
        Live::ISeq.compile(lowered, path, real_path) if lowered != text
      end

      private

      # An older Ruby accepts a few things that 4.0 refuses.
      def lower(text, path)
        Live::Outline.lower(text, path)
      rescue SyntaxError
        Live::Bytecode.compile(text, path, path) ? text : raise
      end

      # Bundler changes Gem.path as it starts, so the folders are listed each time.
      def installed?(real_path)
        folders = RbConfig::CONFIG.values_at(*LIBRARIES).compact + (defined?(Gem) ? Gem.path : [])
        folders.any? do |folder|
          File.directory?(folder) && real_path.start_with?("#{File.realpath(folder)}/")
        end
      end
    end

    Live::ISeq.singleton_class.prepend(self)
  end
  private_constant :Increment
end
