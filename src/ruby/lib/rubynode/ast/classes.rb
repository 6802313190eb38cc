# frozen_string_literal: true

class RubyNode
  module AST
    Code = Native::Code

    # Gives each class the constructor and the accessors that its row of defs/code.def describes.
    module Classes
      Field = Struct.new(:shape, :name, :slot, :takes)
      Row = Struct.new(:kind, :abstract, :example, :fields)

      rows = Code.define_classes.each_with_index.to_h do |(klass, abstract, example, fields), kind|
        [klass, Row.new(kind, abstract, example, fields.map { |field| Field.new(*field) })]
      end
      ROWS = Ractor.make_shareable(rows)

      # In the order of rubynode::ast::ParameterKind.
      PARAMETER_KINDS = %i[required optional rest keyword keyword_rest no_keywords block forwarding
                           destructured block_local].freeze
      REQUIRED_SHAPES = %i[name child value].freeze

      class << self
        # A user's subclass has the row of its base.
        def row(klass) = ROWS[klass] || row(klass.superclass)

        # Defines a method that any Ractor can call.
        def share(klass, name, &body) = klass.define_method(name, &Ractor.make_shareable(body))

        # The names of all fields, inherited ones too.
        def field_names(klass)
          klass.ancestors.filter_map { |owner| ROWS[owner] }.flat_map(&:fields).map(&:name).uniq
        end

        # The arguments of `new` by the names of their fields.
        def named(klass, values, keywords)
          fields = row(klass).fields.reject { |field| field.shape == :ssa }
          given = by_position(klass, fields, values, keywords).merge(keywords)
          check_names(klass, fields, given.keys)
          given
        end

        private

        def by_position(klass, fields, values, keywords)
          names = fields.map(&:name).take(values.size)
          return names.zip(values).to_h if (names - keywords.keys).size == values.size

          raise ArgumentError, "too many arguments for #{klass}.new"
        end

        def check_names(klass, fields, names)
          unknown = names - fields.map(&:name)
          raise ArgumentError, "#{klass}.new takes no #{unknown.join(" or ")}" if unknown.any?

          missing = fields.select { |field| REQUIRED_SHAPES.include?(field.shape) }.map(&:name) - names
          raise ArgumentError, "#{klass}.new needs #{missing.join(" and ")}" if missing.any?
        end

        def define_name(klass, name, _slot)
          share(klass, name) { Code.text(self) }
          share(klass, :"#{name}=") do |text|
            Code.set_name(self, text.is_a?(Symbol) ? text.name : text)
          end
        end

        def define_child(klass, name, slot)
          share(klass, name) { Code.child(self, slot) }
          share(klass, :"#{name}=") { |child| Code.set_child(self, slot, child) }
        end
        alias define_maybe define_child
        alias define_body define_child
        alias define_maybe_body define_child

        def define_list(klass, name, slot)
          share(klass, name) { List.send(:new, self, slot) }
          share(klass, :"#{name}=") do |items|
            Code.set_list(self, slot, Array.try_convert(items) || items)
          end
        end

        def define_flag(klass, name, bit)
          share(klass, name) { Code.flag(self, bit) }
          share(klass, :"#{name}=") { |on| Code.set_flag(self, bit, on) }
        end

        def define_value(klass, name, _slot)
          share(klass, name) { Code.value(self) }
          share(klass, :"#{name}=") { |value| Values.store(self, value) }
        end

        def define_kind(klass, name, _slot)
          share(klass, name) { PARAMETER_KINDS.fetch(Code.kind(self)) }
          share(klass, :"#{name}=") do |kind|
            number = PARAMETER_KINDS.index(kind) or raise ArgumentError, "unknown kind #{kind.inspect}"
            Code.set_kind(self, number)
          end
        end

        def define_ssa(klass, name, _slot)
          share(klass, name) { Code.ssa_number(self) }
          share(klass, :"#{name}=") { |number| Code.set_ssa_number(self, number) }
          share(klass, :name) { ssa_number ? "#{basename}_#{ssa_number}" : basename }
        end
      end

      ROWS.each do |klass, row|
        own = row.fields.reject { |field| klass.method_defined?(field.name) }
        own.each { |field| send(:"define_#{field.shape}", klass, field.name, field.slot) }
      end
    end
  end
end
