# frozen_string_literal: true

require_relative "live/bytecode"
require_relative "live/command_line"
require_relative "live/eval_script"
require_relative "live/file_script"
require_relative "live/fingerprint"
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
    def self.nesting(binding) = binding.eval("::Module.nesting") << Object

    # Raises the SourceError for this bytecode.
    def self.refuse(iseq, reason)
      raise SourceError, "the source of #{iseq.label} (#{iseq.path}:#{iseq.first_lineno}) #{reason}"
    end

    Scripts.watch
    [Method, UnboundMethod].each { |owner| owner.include(MethodNodes) }
    Proc.include(ProcNodes)
  end
end
