# frozen_string_literal: true

class RubyNode
  module Live
    # Compares bytecode, leaving out what depends on how its file was loaded or on what has run since.
    class Fingerprint
      FORMAT = "YARVInstructionSequence/SimpleDataFormat"
      # What Ruby's optimiser arranges differently while it measures coverage.
      FLOW = %i[nop jump branchif branchunless branchnil leave pop dup putnil adjuststack].freeze

      def initialize(with_flow:)
        @with_flow = with_flow
      end

      # `eql?` for the same code in the same place.
      def of(iseq) = essence(iseq.to_a)

      private

      def essence(data)
        handlers = data[Bytecode::CATCH_TABLE].filter_map { |_, handler| handler && essence(handler) }
        [data[Bytecode::MISC][:code_location], data[Bytecode::TYPE], locals(data),
         operand(data[Bytecode::PARAMETERS].except(:ruby2_keywords)), handlers, instructions(data)]
      end

      # Ruby's own have numbers, or after `load_from_binary` names such as `#arg_rest`.
      def locals(data)
        data[Bytecode::LOCALS].map do |name|
          name if name.is_a?(Symbol) && !name.start_with?("#")
        end
      end

      def instructions(data)
        all = data[Bytecode::BODY].grep(Array)
        all = all.reject { |name,| FLOW.include?(name) } unless @with_flow
        all.map do |name, *operands|
          # Ruby notes the name that `super` calls when it first runs.
          operands[0] = operands[0].except(:mid) if name.start_with?("invokesuper")
          [name, operand(operands)]
        end
      end

      def operand(value)
        case value
        in [FORMAT, *] then essence(value)
        in Array then value.map { |item| operand(item) }
        in Hash then operand(value.to_a)
        in Symbol unless @with_flow then value.start_with?("label_") ? :label : value
        else value
        end
      end
    end
  end
end
