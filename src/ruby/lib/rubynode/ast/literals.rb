# frozen_string_literal: true

class RubyNode
  module AST
    # A value that is written out.
    class Literal
      # Literal.new itself picks the subclass that suits the value.
      def self.new(*values, **keywords)
        return super unless equal?(Literal)

        value = Classes.named(self, values, keywords).fetch(:value)
        value.nil? ? NilLiteral.new : Values.class_for(value).new(value)
      end
    end

    # Puts Ruby's objects into literals.
    module Values
      CLASSES = { Integer => IntegerLiteral, Float => FloatLiteral, Rational => RationalLiteral,
                  Complex => ComplexLiteral, String => StringLiteral, Symbol => SymbolLiteral,
                  Regexp => RegexpLiteral, TrueClass => BooleanLiteral, FalseClass => BooleanLiteral,
                  NilClass => NilLiteral }.freeze
      OPTIONS = { "m" => Regexp::MULTILINE, "i" => Regexp::IGNORECASE, "x" => Regexp::EXTENDED,
                  "n" => Regexp::NOENCODING }.freeze
      FIXED_ENCODINGS = { Encoding::UTF_8 => "u", Encoding::EUC_JP => "e",
                          Encoding::Windows_31J => "s" }.freeze

      class << self
        def class_for(value)
          _, klass = CLASSES.find { |type, _| value.is_a?(type) }
          klass or raise TypeError, "#{value.class} has no literal"
        end

        def store(literal, value)
          unless literal.is_a?(class_for(value))
            raise TypeError, "#{value.class} cannot be the value of #{literal.class}"
          end

          case value
          when Numeric then Code.set_number(literal, number_text(value))
          when String, Symbol then Code.set_text(literal, value.to_s, "")
          when Regexp then Code.set_text(literal, value.source, letters(value))
          when true, false then Code.set_flag(literal, 0, value)
          end
        end

        private

        def number_text(value)
          case value
          when Rational then "#{decimal(value)}r"
          when Complex then value.real.eql?(0) ? "#{number_text(value.imaginary)}i" : refuse(value)
          else value.finite? ? value.to_s : refuse(value)
          end
        end

        # A literal has only the fractions that decimals can write.
        def decimal(value)
          return value.numerator.to_s if value.denominator == 1

          places = value.denominator.bit_length
          units = value.abs * (10**places)
          refuse(value) unless units.denominator == 1
          "#{"-" if value.negative?}#{with_point(units.numerator, places)}"
        end

        def with_point(units, places)
          units.to_s.rjust(places + 1, "0").insert(-places - 1, ".").sub(/0+\z/, "")
        end

        def letters(regexp)
          given = OPTIONS.select { |_, bit| regexp.options.anybits?(bit) }.keys.join
          fixed = regexp.fixed_encoding? && regexp.source.ascii_only? && !regexp.source.include?("\\u")
          fixed ? "#{given}#{FIXED_ENCODINGS[regexp.encoding]}" : given
        end

        def refuse(value) = raise(ArgumentError, "#{value.inspect} has no literal")
      end
    end
  end
end
