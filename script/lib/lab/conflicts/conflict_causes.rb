# frozen_string_literal: true

module Lab
  # Groups conflicts, of which one slip can make hundreds, by the token or the rule that they have in common.
  class ConflictCauses
    # `subject` is a token's symbol or a rule.
    Cause = Struct.new(:subject, :conflicts)

    def initialize(automaton, vocabulary)
      @automaton = automaton
      @vocabulary = vocabulary
      @nonterminals = automaton.rules.map(&:result).tally
    end

    # Those with the experiment's own rules first, and otherwise the largest.
    def to_a
      left = @automaton.conflicts.to_h { |conflict| [conflict, suspects(conflict)] }
      causes = []
      until left.empty?
        causes << likeliest(left)
        left = left.except(*causes.last.conflicts)
      end
      causes.partition { |cause| own?(cause) }.flatten
    end

    # The rules that the parser cannot choose between.
    def rules(conflict)
      conflict.actions.flat_map do |action|
        next [action.target] if action.kind == :reduce

        @automaton.states[action.target].items.map(&:first)
      end
    end

    def new_rules(conflict) = rules(conflict).select { |rule| @vocabulary.new?(rule) }

    private

    def own?(cause) = cause.conflicts.any? { |conflict| new_rules(conflict).any? }

    def likeliest(suspects)
      subject, = suspects.values.flatten(1).tally.max_by do |suspect, count|
        [count, suspect.is_a?(String) || @vocabulary.new?(suspect) ? 1 : 0]
      end
      Cause.new(subject, suspects.select { |_, own| own.include?(subject) }.keys)
    end

    def suspects(conflict)
      first, second = conflict.actions
      return rules(conflict) if first.kind == :reduce

      tokens = operators?(conflict) ? unranked_tokens(conflict.token, second.target) : []
      tokens.empty? ? new_rules(conflict) | [second.target] : tokens
    end

    # Precedence settles between a token and a rule only if both that token and the rule's last one have any.
    def unranked_tokens(token, rule)
      last = rule.parts.reverse.find { |part| !@nonterminals.key?(part) }
      [token, *last].uniq.reject { |one| @vocabulary.precedence?(one) }
    end

    # Whether the rule ends in an operand that the token could go on with, as in `a + b` before `*`.
    def operators?(conflict)
      shift, reduce = conflict.actions
      @automaton.states[shift.target].items.any? do |rule, read|
        read == 2 && rule.parts.first == reduce.target.parts.last
      end
    end
  end
end
