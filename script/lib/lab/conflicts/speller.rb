# frozen_string_literal: true

require_relative "../base"

module Lab
  # Writes a list of tokens as text that the experiment's own lexer reads as those tokens.
  class Speller
    # After so many runs of the lexer, every further list counts as one that has no text.
    MOST_RUNS = 600

    # `lexer` is a rubynode. Without one, the usual spacing is taken on trust.
    def initialize(vocabulary, lexer)
      @vocabulary = vocabulary
      @lexer = lexer
      @scanned = {}
      @hopeless = []
    end

    # The space, if any, after each token. Nil if no spacing gives the tokens.
    def gaps(tokens)
      return @vocabulary.gaps(tokens) unless @lexer
      return if @hopeless.any? { |start| tokens.first(start.size) == start }

      mended(tokens, @vocabulary.gaps(tokens))
    end

    # For tokens that have `gaps`.
    def program(tokens, span = nil) = @vocabulary.program(tokens, gaps(tokens), span)

    private

    def mended(tokens, gaps)
      right = agreeing(tokens, gaps)
      return gaps if right == tokens.size

      better = respaced(gaps, right).find { |other| agreeing(tokens, other) > right }
      return mended(tokens, better) if better

      @hopeless << tokens.first(right + 2)
      nil
    end

    # What a token is depends on the space before it and after it.
    def respaced(gaps, index)
      ["", " "].repeated_permutation(2).map do |before, after|
        gaps.dup.tap do |other|
          other[index - 1] = before if index.positive?
          other[index] = after
        end
      end
    end

    def agreeing(tokens, gaps)
      wanted = tokens.map { |token| @vocabulary.name(token) } - ["END_OF_INPUT"]
      given = scanned(@vocabulary.program(tokens, gaps).gsub("⏎", "\n"))
      wanted.each_index.find { |index| wanted[index] != given[index] } || tokens.size
    end

    def scanned(text)
      @scanned.fetch(text) do
        next [] if @scanned.size >= MOST_RUNS

        listing, = Open3.capture3(@lexer, "tokens", "-", stdin_data: text)
        @scanned[text] = listing.scan(/^\d+:\d+ +(\S+)/).flatten
      end
    end
  end
end
