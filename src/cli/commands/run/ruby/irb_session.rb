# frozen_string_literal: true

# irb decides where a statement ends, and evaluates it. These modules give it the lowered text for both.
module RubyNodeRun
  # Prepended to IRB::WorkSpace.
  module Evaluating
    # Before irb 1.7, a context comes first.
    def evaluate(*arguments)
      # As the gem has it, which may still be loaded.
      Object.const_set(:RubyNode, Class.new).extend(Lowering) unless Object.const_defined?(:RubyNode)
      index = arguments.index { |argument| argument.is_a?(String) }
      code, *place = arguments.drop(index)
      verdict, text = Lowering.of_code(code, binding.local_variables, *place, binding:)
      raise SyntaxError, text, [] if verdict == :invalid

      arguments[index] = text if verdict == :lowered
      super(*arguments)
    end
  end

  # Prepended to the RubyLex of Ruby 3.3 and later.
  module Terminating
    def code_terminated?(code, *, local_variables:)
      verdict, text, unfinished = Lowering.of_code(code, local_variables)
      return check_code_state(text, local_variables:).last if verdict == :lowered

      !unfinished && (verdict == :invalid || super)
    end
  end

  # Prepended to the RubyLex of Ruby 3.1 and 3.2.
  module TerminatingInOldIrb
    def check_state(code, tokens = nil, context: nil)
      verdict, text, unfinished = Lowering.of_code(code, IRB.CurrentContext.workspace.binding.local_variables)
      return [nil, 0, false, false] if verdict == :invalid && !unfinished

      *state, open = verdict == :lowered ? super(text, nil, context:) : super
      [*state, open || unfinished]
    end

    def lex(*)
      line = super
      return line if @io.respond_to?(:check_termination)

      @ltype, @indent, @continue, @code_block_open = check_state("#{@line}#{line}",
                                                                 context: IRB.CurrentContext)
      line
    end
  end

  lexer = defined?(IRB::RubyLex) ? IRB::RubyLex : RubyLex
  lexer.prepend(lexer.method_defined?(:code_terminated?) ? Terminating : TerminatingInOldIrb)
  IRB::WorkSpace.prepend(Evaluating)
end
