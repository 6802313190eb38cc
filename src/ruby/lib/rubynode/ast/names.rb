# frozen_string_literal: true

class RubyNode
  module AST
    # The names in a piece of code.
    class Node
      # In the order of rubynode::ast::NameKind.
      NAME_KINDS = %i[local instance_variable class_variable global_variable constant method].freeze
      private_constant :NAME_KINDS

      # What it and all below it set or define: each name once, in the order of the text.
      def defined_names(kind = nil) = Code.defined_names(self, number_of_name_kind(kind))

      # What it and all below it read or call.
      def used_names(kind = nil) = Code.used_names(self, number_of_name_kind(kind))

      # `base`, with a number behind it if need be, so that nothing in the whole tree has that name.
      def fresh_name(base = "tmp") = Code.fresh_name(self, name_text(base))

      # Renames the outermost local `name` that this code mentions, everywhere in its scope. Raises
      # ArgumentError if any name would come to mean something else.
      def rename_local(name, new_name) = Code.rename_local(self, name_text(name), name_text(new_name))

      private

      def name_text(name) = name.is_a?(Symbol) ? name.name : name

      def number_of_name_kind(kind)
        return if kind.nil?

        NAME_KINDS.index(kind) or raise ArgumentError, "#{kind.inspect} is not one of #{NAME_KINDS.inspect}"
      end
    end

    # What a call calls, as an object.
    class Call
      # The Lambda of `-> { }.call` or the Block of `proc { }.call`; else `fn` as a frozen SymbolLiteral.
      def function = Code.function(self)

      def function=(function)
        Code.set_function(self,
                          function.is_a?(Node) ? function : SymbolLiteral.new(name_text(function).to_sym))
      end
    end
  end
end
