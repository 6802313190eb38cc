# frozen_string_literal: true

require_relative "../base"

module Lab
  # What a cause of conflicts is, in one line, and what would mend it.
  class ConflictAdvice
    def initialize(causes, vocabulary)
      @causes = causes
      @vocabulary = vocabulary
    end

    # `tokens` are those of its conflicts, the most telling first.
    def headline(cause, tokens)
      subject = cause.subject
      case cause.kind
      when :unranked then "#{token_text(subject)} has no precedence"
      when :two_jobs then "#{token_text(subject)} both starts an operand and follows one"
      when :open_end then "The rule at parse.y:#{subject.line} ends in #{subject.parts.last}, " \
                          "which reads the same text as #{@causes.rival(cause)}"
      else "The rule at parse.y:#{subject.line} competes with another before #{tokens_text(tokens)}"
      end
    end

    def remedy(cause)
      case cause.kind
      when :unranked then precedence(cause.subject)
      when :two_jobs then two_tokens(cause.subject)
      when :open_end then wider_end(cause.subject.parts.last, @causes.rival(cause))
      else shifts?(cause) ? longer_or_shorter : one_rule
      end
    end

    private

    def shifts?(cause) = cause.conflicts.all? { |conflict| conflict.actions.first.kind == :shift }

    def tokens_text(tokens)
      first, *others = tokens.uniq
      token_text(first) + (others.empty? ? "" : " and #{Lab.counted(others.size, "other token")}")
    end

    def token_text(token)
      spelling = @vocabulary.spelling(token)
      spelling.empty? ? token.delete('"') : "`#{spelling}`"
    end

    def precedence(token)
      "Give #{@vocabulary.name(token)} a %left, %right or %nonassoc line in the list " \
        "that starts at parse.y:#{@vocabulary.precedence_line}.\n"
    end

    def two_tokens(token)
      <<~TEXT
        After a method's name, the parser cannot tell whether #{token_text(token)} starts an argument. Give each job a
        token of its own, and let the lexer choose. For an operator, that is a <VALUE> rule in lexer.l, as for
        tUMINUS and '-'. For a word, it is the two tokens of its row in defs/keywords, as for `if`.
      TEXT
    end

    def wider_end(symbol, rival)
      <<~TEXT
        Only the next token tells #{symbol} from #{rival}, and with this rule the same tokens can follow both.
        End the rule in #{rival} instead, and let its action refuse what is no #{symbol}. Or end it in a token.
      TEXT
    end

    def longer_or_shorter
      <<~TEXT
        A rule can end here, or go on. To go on always, mark the one that would end `%prec tLOWEST`, and give the
        next token a precedence. Otherwise, end the rule in a token of its own.
      TEXT
    end

    def one_rule
      <<~TEXT
        Two rules read the same text. Keep the more general one, and tell the cases apart in its action or in the
        rule that uses it.
      TEXT
    end
  end
end
