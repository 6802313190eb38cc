# frozen_string_literal: true

class RubyNode
  module Live
    # What Proc gains. A proc that Ruby made itself, as `Symbol#to_proc` and `curry` do, is a `:cfunc`.
    module ProcNodes
      # The code; nil if there is none.
      def body_node
        block = ProcNodes.block_of(self)
        block ? block.nd_body || nil : Native.cfunc(arity)
      end

      # The parameters; nil if there are none, and 0 for `||`.
      def var_node = ProcNodes.block_of(self)&.nd_var || nil

      # The classes and modules that the proc was written in, innermost first.
      def cref_node = ISeq.of(self) && Native.cref(Live.nesting(binding), source_location)

      # The `iter`, `lambda` or `for`.
      def self.block_of(block)
        iseq = ISeq.of(block)
        iseq && Scripts.of(iseq).node_for(iseq, block)
      end
    end
  end
end
