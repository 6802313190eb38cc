# frozen_string_literal: true

class RubyNode
  module AST
    # A method's place in its class or module, with what Ruby keeps there beside the code.
    class MethodEntry
      attr_reader :owner

      # For the copy that `module_function` made, that of the original.
      def self.of(method)
        entry = new(Live::MethodBody.new(method).definer, method.name)
        holder = Native.attached_object(entry.owner) if entry.owner.singleton_class?
        original = new(holder, method.name) if Module === holder # rubocop:disable Style/CaseEquality -- any object
        original&.module_function? ? original : entry
      end

      def initialize(owner, name)
        @owner = owner
        @name = name
      end

      # The block defines the method `name`, which then gets all that this one had. Returns it.
      def replace(name, &)
        copy = singleton_entry if module_function?
        settings = [visibility, ruby2_keywords?]
        Live.quietly(&)
        made = MethodEntry.new(@owner, name).restore(*settings)
        copy&.replace(name) { copy.call(:define_method, name, made) }
        made
      end

      # The owner may have methods of its own with the names of Module's.
      def call(name, ...) = Module.instance_method(name).bind_call(@owner, ...)

      def module_function? = !@owner.is_a?(Class) && !iseq.nil? && iseq.equal?(singleton_entry.iseq)

      protected

      def restore(visibility, ruby2_keywords)
        call(visibility, @name) if visibility
        Live.quietly { call(:ruby2_keywords, @name) } if ruby2_keywords
        definition
      end

      def iseq = definition&.then { |method| Live::ISeq.of(method) }

      private

      def singleton_entry = MethodEntry.new(@owner.singleton_class, @name)

      # Nil if the owner has no such method.
      def visibility
        %i[public private protected].find { |one| call(:"#{one}_instance_methods", false).include?(@name) }
      end

      # Past the modules that are prepended.
      def definition
        method = call(:instance_method, @name) if visibility
        method = method.super_method until method.nil? || method.owner.equal?(@owner)
        method
      end

      # Such a method shows a `**` that its code does not have.
      def ruby2_keywords?
        iseq && definition.parameters.assoc(:keyrest) && !iseq.to_a[Live::Bytecode::PARAMETERS].key?(:kwrest)
      end
    end
  end
end
