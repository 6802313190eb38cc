# frozen_string_literal: true

require "set"

module Lab
  # How the symbols of Bison's report are written in parse.y, and in Ruby.
  class Vocabulary
    # Tokens whose aliases do not spell them. In a list, each use takes the next.
    SAMPLES = {
      "tIDENTIFIER" => [*"a".."z"], "tCONSTANT" => [*"A".."Z"], "tINTEGER" => [*"1".."9"], "tFID" => "ok?",
      "tIVAR" => "@a", "tCVAR" => "@@a", "tGVAR" => "$a", "tNTH_REF" => "$1", "tBACK_REF" => "$&",
      "tLABEL" => "key:", "tFLOAT" => "1.5", "tRATIONAL" => "1r", "tIMAGINARY" => "1i", "tCHAR" => "?a",
      "tSTRING_CONTENT" => "text",
      "tSTRING_BEG" => '"', "tSTRING_END" => '"', "tXSTRING_BEG" => '%x"', "tREGEXP_BEG" => "/",
      "tREGEXP_END" => "/", "tSYMBEG" => ":", "tWORDS_BEG" => '%W"', "tQWORDS_BEG" => '%w"',
      "tSYMBOLS_BEG" => '%I"', "tQSYMBOLS_BEG" => '%i"', "tLABEL_END" => '":', "tWORD_SEP" => "",
      "tOP_ASGN" => "+=", "END_OF_INPUT" => "", "'\\n'" => "⏎"
    }.freeze
    NO_SPACE_AFTER = /\A(t(UPLUS|UMINUS|D?STAR|AMPER|COLON[23]|ANDDOT|BDOT|LPAREN|LBRACK)|
                         tSTRING_(DVAR|CONTENT)|t(?!LAMBEG)\w*BEG\z|'[(\[.!~]')/x
    NO_SPACE_BEFORE = /\A(t(INCR|DECR|COLON2|ANDDOT|STRING_D\w+|\w+_END)\z|'[()\[\].,;]')/
    NAMING_SYMBOLS = %w[reswords op].freeze
    PRECEDENCE = /^%(?:left|right|nonassoc|precedence)\b/

    def initialize(sources, baseline)
      @grammar = sources.text("parse.y").lines
      @new_lines = (@grammar - baseline.text("parse.y").lines).to_set
      @names = @grammar.join[/.*?^%%/m].scan(/(\w+)(?: 0)?\s+("(?:[^"\\\n]|\\.)*")/).to_h(&:reverse)
      @spellings = spellings_in(sources)
    end

    def name(symbol) = @names.fetch(symbol, symbol)

    def rule(rule) = "#{rule.result}: #{rule.parts.empty? ? "%empty" : rule.parts.map { name(_1) }.join(" ")}"

    def new?(rule) = @new_lines.include?(@grammar[rule.line - 1])

    # Whether the rule only lets a token be a method's name, as in `a.if` and `def +`.
    def names_token?(rule) = NAMING_SYMBOLS.include?(rule.result)

    def precedence?(token) = @grammar.grep(PRECEDENCE).any? { |line| line.split.include?(name(token)) }

    def precedence_line = (@grammar.index { |line| PRECEDENCE.match?(line) } || 0) + 1

    # `count` is how often the token has come before.
    def spelling(token, count = 0)
      sample = SAMPLES[name(token)] || token[/'(.+)'/, 1] || @spellings[name(token)] || name(token)
      Array(sample).rotate(count).first
    end

    # The usual space, if any, after each token.
    def gaps(tokens) = [*tokens.each_cons(2).map { |pair| gap(*pair) }, ""]

    # The tokens as Ruby, with parentheses around those at the indexes in `span`.
    def program(tokens, gaps, span = nil)
      words = tokens.each_index.map do |index|
        spelling(tokens[index], tokens.first(index).count(tokens[index]))
      end
      enclose(words, span) if span
      words.zip(gaps).join.strip
    end

    private

    def spellings_in(sources)
      operators = sources.text("lexer.l").scan(/^ *(?:<[A-Z_,]+>)?"([^"]+)".*?\b(t[A-Z_0-9]+)\b/)
      words = sources.text("defs/keywords").scan(/^(\S+), +(\w+), +(\w+),/)
      (operators + words).flat_map { |text, *tokens| tokens.product([text]) }.to_h
    end

    def enclose(words, span)
      return words[span.begin] = "() #{words[span.begin]}" if span.size.zero?

      words[span.begin] = "(#{words[span.begin]}"
      words[span.end - 1] += ")"
    end

    def gap(before, after)
      NO_SPACE_AFTER.match?(name(before)) || NO_SPACE_BEFORE.match?(name(after)) ? "" : " "
    end
  end
end
