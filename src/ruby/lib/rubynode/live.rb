# frozen_string_literal: true

# A trap handler could not load it.
require "objspace"
require_relative "live/bytecode"
require_relative "live/command_line"
require_relative "live/eval_script"
require_relative "live/file_script"
require_relative "live/fingerprint"
require_relative "live/first_checksums"
require_relative "live/method_nodes"
require_relative "live/outline"
require_relative "live/proc_nodes"
require_relative "live/reading"
require_relative "live/scripts"

class RubyNode
  # The source of a method or proc is gone, or is no longer what Ruby compiled.
  class SourceError < StandardError; end

  # Ruby keeps only bytecode, so the nodes of a method or proc come from parsing its source again.
  module Live
    ISeq = RubyVM::InstructionSequence

    # The lexical nesting of a binding, innermost first.
    def self.nesting(binding) = evaluate(binding, "::Module.nesting", "(rubynode)") << Object

    # An `eval` that coverage takes no note of.
    def self.evaluate(binding, text, file, line = 1)
      Native.keeping_coverage(file) { binding.eval(text, file, line) }
    end

    # Raises the SourceError for this bytecode.
    def self.refuse(iseq, reason)
      raise SourceError, "the source of #{iseq.label} (#{iseq.path}:#{iseq.first_lineno}) #{reason}"
    end

    # Runs the block without Ruby's warnings.
    def self.quietly
      verbose = $VERBOSE
      $VERBOSE = nil
      yield
    ensure
      $VERBOSE = verbose
    end

    def self.main_ractor? = Ractor.current == Ractor.main

    # What is known of the sources cannot be shared.
    def self.expect_main_ractor
      raise SourceError, "only the main Ractor can find the source of live code" unless main_ractor?
    end

    FirstChecksums.take
    Scripts.watch
    [Method, UnboundMethod].each { |owner| owner.include(MethodNodes) }
    Proc.include(ProcNodes)
  end
end
