# frozen_string_literal: true

class RubyNode
  # A pattern as `rubynode find` takes it, for code objects. docs/commands/find-and-rewrite.md is the guide.
  class Pattern
    # A matched object, and what its placeholders stood for.
    class Match
      attr_reader :node, :bindings

      def initialize(node, bindings)
        @node = node
        @bindings = bindings
      end

      # A code object; an Array for `*$A` and `**$A`; a String for a name; nil for a missing receiver.
      def [](name) = bindings.fetch(name.to_s.delete_prefix("$").to_sym)
    end

    # What `rewrite` did. `skipped` has each match that was left, as `[node, reason]`.
    class Result
      attr_reader :root, :replaced, :skipped

      def initialize(root, replaced, skipped)
        @root = root
        @replaced = replaced
        @skipped = skipped
      end
    end

    attr_reader :source

    # Raises SyntaxError, or ArgumentError unless it is one statement.
    def initialize(source)
      @source = source.encode(Encoding::UTF_8).freeze
      @compiled = Native::Pattern.compile(@source)
    end

    def match(node) = @compiled.match(node)&.then { Match.new(*_1) }

    # So that a pattern works with `case` and `grep`.
    def ===(other) = other.is_a?(AST::Node) && !@compiled.match(other).nil?

    # At and below `root`, in the order of the text.
    def find(root) = @compiled.find(root).map { Match.new(*_1) }

    # Edits the tree, with the guarantee of `rubynode rewrite`. With a replacement, the block says whether a
    # match gets it. Without one, the block gives each match its own, or nil.
    def rewrite(root, replacement = nil)
      raise ArgumentError, "give a replacement or a block" unless replacement || block_given?

      outcome = @compiled.rewrite(root) do |found|
        answer = !block_given? || yield(Match.new(*found))
        replacement_text(replacement || answer) if answer
      end
      Result.new(*outcome)
    end

    def inspect = "#<#{self.class} #{source}>"

    private

    def replacement_text(text)
      raise TypeError, "a replacement must be a String, and not #{text.class}" unless text.is_a?(String)

      text.encode(Encoding::UTF_8)
    end
  end
end
