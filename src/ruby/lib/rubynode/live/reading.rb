# frozen_string_literal: true

class RubyNode
  module Live
    # One way in which Ruby may have been given a file's text: as it is, or lowered.
    class Reading
      attr_reader :text

      def initialize(text, path, real_path, lowered:)
        @text = text
        @path = path
        @real_path = real_path
        @lowered = lowered
      end

      def outline = @outline ||= Outline.new(@text, @path, compiled:)

      def compiles_to?(iseq, fingerprint)
        @bodies ||= compile_bodies
        wanted = fingerprint.of(iseq)
        @bodies.fetch(Bytecode.location(iseq), []).any? { |body| fingerprint.of(body).eql?(wanted) }
      end

      private

      def compiled = @compiled ||= @lowered ? Outline.lower(@text, @path) : @text

      # By their locations.
      def compile_bodies
        top = Bytecode.compile(compiled, @path, @real_path)
        top ? Bytecode.to_enum(:each_inside, top).group_by { |body| Bytecode.location(body) } : {}
      rescue SyntaxError
        {}
      end
    end
  end
end
