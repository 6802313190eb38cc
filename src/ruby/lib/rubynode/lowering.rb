# frozen_string_literal: true

# Adds `RubyNode.lower`.
class RubyNode
  # Source as plain Ruby. The extension defines most of it, and the command carries this file too.
  module Lowering
    # Older Rubies list these among a block's locals, though other code cannot see them.
    NUMBERED_PARAMETER = /\A_[1-9]\z/

    # What a method's anonymous parameters allow.
    FORWARDING = %w[f(*) f(**) f(&) f(...)].freeze

    # With a `binding`, the code may do what the method around that allows.
    def self.of_code(code, locals, file = "(string)", line = 1, binding: nil)
      names = locals.grep_v(NUMBERED_PARAMETER).map { |name| "#{name} " }.join
      request = [code, code.encoding.name, file, line, names]
      verdict, text, unfinished = of_string(*request, false)
      if binding && %i[invalid invalid_plain].include?(verdict) && allows?(binding, "yield")
        verdict, text, unfinished = of_string(*request, forwarding_in(binding))
      end
      [verdict, text ? text.force_encoding(code.encoding) : code.dup, unfinished]
    end

    def self.forwarding_in(binding) = FORWARDING.select { allows?(binding, _1) }.join

    # Making the lambda runs none of its code.
    def self.allows?(binding, code)
      binding.eval("-> { #{code} }", __FILE__, __LINE__) # -> { yield }
      true
    rescue SyntaxError
      false
    end

    private

    # What `lower` does, given its caller's binding.
    def lowerer(calling)
      lambda do |string, file = "(string)", line = 1, binding: nil|
        code = String.try_convert(string) or raise TypeError,
                                                   "no implicit conversion of #{string.class} into String"
        binding ||= calling
        verdict, text = Lowering.of_code(code, binding.local_variables, File.path(file), Integer(line),
                                         binding:)
        return text if %i[plain lowered].include?(verdict)

        raise SyntaxError, text.force_encoding(Encoding::UTF_8), caller(2)
      end
    end
  end

  extend Lowering
  private_constant :Lowering
end
