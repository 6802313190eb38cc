# frozen_string_literal: true

class RubyNode
  module Live
    # What Method and UnboundMethod gain.
    module MethodNodes
      # A `:scope`, or else a `:bmethod`, `:ivar`, `:attrset` or `:cfunc`.
      def body_node = MethodBody.new(self).node
    end

    # Tells the kinds of method apart.
    class MethodBody
      def initialize(method)
        @method = method
        @location = method.source_location
      end

      def node
        block = defining_proc
        return Native.bmethod(block, @location) if block

        iseq = ISeq.of(@method)
        return scope(iseq) if iseq

        @location ? attribute : Native.cfunc(@method.arity)
      end

      private

      def scope(iseq)
        definition = Scripts.of(iseq).node_for(iseq, nil)
        bound = @method.is_a?(Method) ? @method : Native.bind(@method, @method.owner)
        Native.scope(definition.nd_defn, Live.nesting(bound.to_proc.binding))
      end

      def attribute
        name = "@#{@method.original_name}"
        name.end_with?("=") ? Native.attrset(name.chop, @location) : Native.ivar(name, @location)
      end

      # The proc that `define_method` was given. Ruby has no reader for it, but the method's entry in its
      # class refers to it, and an alias's entry may refer to that entry.
      def defining_proc
        require "objspace"
        direct = references_of_internals(ObjectSpace.reachable_objects_from(@method))
        direct.grep(Proc).first ||
          references_of_internals(direct).grep(Proc).find { |block| block.source_location == @location }
      end

      def references_of_internals(objects)
        objects.grep(ObjectSpace::InternalObjectWrapper)
               .select { |object| object.type == :T_IMEMO }
               .flat_map { |object| ObjectSpace.reachable_objects_from(object) }
      end
    end
  end
end
