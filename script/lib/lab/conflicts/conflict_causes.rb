# frozen_string_literal: true

module Lab
  # Groups conflicts, of which one slip can make hundreds, by the token or the rule that they have in common.
  class ConflictCauses
    # The kinds, and their subjects:
    #   :unranked   a token with no precedence
    #   :two_jobs   a token that both starts an operand and follows one
    #   :open_end   a new rule whose last symbol reads the same text as another symbol
    #   :rule       any other rule
    Suspect = Struct.new(:kind, :subject)
    Cause = Struct.new(:kind, :subject, :conflicts)

    def initialize(automaton, vocabulary)
      @automaton = automaton
      @vocabulary = vocabulary
      @rules_of = automaton.rules.group_by(&:result)
      @new_rules = automaton.rules.select { |rule| vocabulary.new?(rule) }
      @two_jobs = Hash.new { |known, token| known[token] = two_jobs?(token) }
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

    # The rules that start with the token, and those that have it after an operand.
    def jobs(token)
      [@automaton.rules.select { |rule| rule.parts.first == token && !@vocabulary.names_token?(rule) },
       @automaton.rules.select { |rule| after_operand?(rule, token) }]
    end

    # Of an :open_end, the symbol that the last one of its rule is most often taken for.
    def rival(cause)
      results = cause.conflicts.flat_map { |conflict| rules(conflict) }.uniq.map(&:result)
      (results - [cause.subject.parts.last]).tally.max_by { |_, count| count }&.first
    end

    private

    def own?(cause) = cause.kind != :rule || cause.conflicts.any? { |conflict| new_rules(conflict).any? }

    def likeliest(suspects)
      best, = suspects.values.flatten(1).tally.max_by do |suspect, count|
        [count, suspect.kind != :rule || @vocabulary.new?(suspect.subject) ? 1 : 0]
      end
      Cause.new(*best, suspects.select { |_, own| own.include?(best) }.keys)
    end

    def suspects(conflict)
      found = token_suspects(conflict)
      found ||= { open_end: open_ends(conflict), rule: new_rules(conflict) | reductions(conflict) }
      found.flat_map { |kind, subjects| subjects.map { |subject| Suspect.new(kind, subject) } }
    end

    def token_suspects(conflict)
      token = conflict.token
      return @two_jobs[token] ? { two_jobs: [token] } : nil unless operators?(conflict)

      unranked = unranked_tokens(token, conflict.actions.last.target)
      { unranked: } if unranked.any?
    end

    def reductions(conflict) = conflict.actions.select { |action| action.kind == :reduce }.map(&:target)

    def two_jobs?(token)
      both = jobs(token)
      both.all?(&:any?) && both.flatten.intersect?(@new_rules)
    end

    def after_operand?(rule, token)
      rule.parts.each_cons(2).any? { |one, other| other == token && operand?(one) }
    end

    def operand?(symbol) = @rules_of.key?(symbol) && @rules_of[symbol].none? { |rule| rule.parts.empty? }

    def open_ends(conflict)
      rules = reductions(conflict)
      return [] if rules.size < 2 || rules.intersect?(@new_rules)

      @new_rules.select { |rule| rules.one? { |old| endings(rule.parts.last).include?(old.result) } }
    end

    # The symbol, and those that its own rules end in.
    def endings(symbol)
      [symbol, *@rules_of.fetch(symbol, []).filter_map { |rule| rule.parts.drop(1).last }]
    end

    # Precedence settles between a token and a rule only if both that token and the rule's last one have any.
    def unranked_tokens(token, rule)
      last = rule.parts.reverse.find { |part| !@rules_of.key?(part) }
      [token, *last].uniq.reject { |one| @vocabulary.precedence?(one) }
    end

    # Whether the rule ends in an operand that the token could go on with, as in `a + b` before `*`.
    def operators?(conflict)
      shift, reduce = conflict.actions
      return false unless shift.kind == :shift

      @automaton.states[shift.target].items.any? do |rule, read|
        read == 2 && rule.parts.first == reduce.target.parts.last
      end
    end
  end
end
