# frozen_string_literal: true

# For tests that ask whether Ruby compiles two programs alike.
module Bytecode
  ISEQ = RubyVM::InstructionSequence
  # The peephole optimiser keeps or drops a jump by the line that it is on.
  OPTIONS = { peephole_optimization: false }.freeze
  # Ruby 4.0 has two compilers. Prism's concatenates `"#{a}b" "c"` in two steps, where the other compiles it
  # as `unparse` prints it, joined. A file must give the same bytecode with one of them.
  COMPILERS = %i[compile compile_parsey].select { ISEQ.respond_to?(_1) }

  def same_bytecode?(one, other) = COMPILERS.any? { bytecode(one, _1) == bytecode(other, _1) }

  def bytecode(source, compiler)
    text = source.dup.force_encoding(Encoding::UTF_8)
    compiled = nil
    capture_io { compiled = ISEQ.public_send(compiler, text, "a.rb", "a.rb", 1, OPTIONS) }
    comparable(compiled.to_a)
  end

  # Leaves out positions, and makes `==` tell 1 from 1.0 and one encoding from another.
  def comparable(part)
    case part
    when Symbol, Integer, nil then part
    when Array, Hash then (sequence?(part) ? without_positions(part) : part).map { comparable(_1) }
    when String then [part.b, (part.encoding unless part.ascii_only?)]
    else part.inspect
    end
  end

  def sequence?(part) = part[0] == "YARVInstructionSequence/SimpleDataFormat"

  # Among its instructions and labels, a body has line numbers and the events that TracePoint reports.
  def without_positions(sequence)
    *, kind, locals, parameters, catch_table, body = sequence
    [kind, locals, parameters, catch_table, body.grep_v(Integer).grep_v(/\ARUBY_EVENT_/)]
  end
end
