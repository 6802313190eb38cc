# frozen_string_literal: true

require_relative "../base"

module Lab
  # Writes a list of tokens as text that the experiment's own lexer reads as those tokens.
  class Speller
    # After so many runs of the lexer, every further list counts as one that has no text.
    MOST_RUNS = 1500

    # `lexer` is a rubynode. Without one, the usual spacing is taken on trust.
    def initialize(vocabulary, lexer)
      @vocabulary = vocabulary
      @lexer = lexer
      @scanned = {}
    end

    # The space, if any, after each token. Nil if no spacing gives the tokens. Only the first `count` must be right:
    # past a conflict, the parser that the lexer listens to may have gone the other way.
    def gaps(tokens, count = tokens.size)
      gaps = @vocabulary.gaps(tokens)
      return gaps unless @lexer

      until (right = agreeing(tokens, gaps)) >= count
        gaps = respaced(gaps, right).find { |other| agreeing(tokens, other) > right } or return
      end
      gaps
    end

    private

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
      return @scanned.fetch(text, []) if @scanned.size >= MOST_RUNS

      @scanned[text] ||= Open3.capture3(@lexer, "tokens", "-", stdin_data: text).first.scan(/^\d+:\d+ +(\S+)/).flatten
    end
  end
end
