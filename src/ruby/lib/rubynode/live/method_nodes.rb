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
        Live.expect_main_ractor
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

      # A new Binding with the lexical scope of the `def`.
      def surroundings
        (if @method.is_a?(Method)
           @method
         else
           Native.bind(@method,
                       @method.owner)
         end).to_proc.binding
      end

      # Where it was defined. `owner` may be a subclass that only changed its visibility.
      def definer
        modules = entry_references.grep(Module)
        modules.find { |one| one.equal?(@method.owner) } || modules.first || @method.owner
      end

      private

      def scope(iseq) = Native.scope(Scripts.of(iseq).node_for(iseq, nil).nd_defn, Live.nesting(surroundings))

      def attribute
        name = "@#{@method.original_name}"
        name.end_with?("=") ? Native.attrset(name.chop, @location) : Native.ivar(name, @location)
      end

      # The proc that `define_method` was given. Ruby has no reader for it, but the method's entry in its
      # class refers to it, and an alias's entry may refer to that entry.
      def defining_proc
        direct = entry_references
        direct.grep(Proc).first ||
          references_of_internals(direct).grep(Proc).find { |block| block.source_location == @location }
      end

      def entry_references = references_of_internals(ObjectSpace.reachable_objects_from(@method))

      def references_of_internals(objects)
        objects.grep(ObjectSpace::InternalObjectWrapper)
               .select { |object| object.type == :T_IMEMO }
               .flat_map { |object| ObjectSpace.reachable_objects_from(object) }
      end
    end
  end
end
