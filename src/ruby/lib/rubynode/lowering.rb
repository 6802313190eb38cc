# frozen_string_literal: true

# Adds `RubyNode.lower`.
class RubyNode
  # Source as plain Ruby. The extension defines most of it, and the command carries this file too.
  module Lowering
    # Older Rubies list these among a block's locals, though other code cannot see them.
    NUMBERED_PARAMETER = /\A_[1-9]\z/

    def self.of_code(code, locals, file = "(string)", line = 1)
      names = locals.grep_v(NUMBERED_PARAMETER).map { |name| "#{name} " }.join
      verdict, text, unfinished = of_string(code, code.encoding.name, file, line, names)
      [verdict, text ? text.force_encoding(code.encoding) : code.dup, unfinished]
    end

    private

    # What `lower` does, given its caller's locals.
    def lowerer(locals)
      lambda do |string, file = "(string)", line = 1, binding: nil|
        code = String.try_convert(string) or raise TypeError,
                                                   "no implicit conversion of #{string.class} into String"
        verdict, text = Lowering.of_code(code, binding&.local_variables || locals, File.path(file),
                                         Integer(line))
        return text if %i[plain lowered].include?(verdict)

        raise SyntaxError, text.force_encoding(Encoding::UTF_8), caller(2)
      end
    end
  end

  extend Lowering
  private_constant :Lowering
end
