# frozen_string_literal: true

require_relative "../base"
require_relative "conflict_causes"
require_relative "counterexample"
require_relative "speller"
require_relative "vocabulary"

module Lab
  # A grammar's conflicts for people: each cause with its rules, and an example read in two ways.
  class ConflictReport
    MOST_CAUSES = 5
    MOST_RULES = 3
    # How many of a cause's conflicts are searched for an example.
    MOST_EXAMPLES = 4

    def initialize(automaton, vocabulary, speller)
      @vocabulary = vocabulary
      @speller = speller
      @causes = ConflictCauses.new(automaton, vocabulary)
      @counterexample = Counterexample.new(automaton)
    end

    def to_s
      causes = @causes.to_a
      sections = causes.first(MOST_CAUSES).map.with_index(1) { |cause, number| section(cause, number) }
      sections << "... and #{causes.size - MOST_CAUSES} more.\n" if causes.size > MOST_CAUSES
      [summary(causes), *sections].join("\n")
    end

    private

    def summary(causes)
      total = causes.sum { |cause| cause.conflicts.size }
      "#{Lab.counted(total, "conflict")}, from #{Lab.counted(causes.size, "cause")}.\n"
    end

    def section(cause, number)
      body = [rule_list(rules_of(cause)), example(best_runs(cause)), advice(cause)].compact.join("\n")
      count = Lab.counted(cause.conflicts.size, "conflict")
      "#{number}. #{headline(cause)} (#{count}).\n\n#{body.gsub(/^(?=.)/, "   ")}"
    end

    def headline(cause)
      return "`#{@vocabulary.spelling(cause.subject)}` has no precedence" if cause.subject.is_a?(String)

      "The rule at parse.y:#{cause.subject.line} competes with another before #{tokens_text(cause)}"
    end

    def tokens_text(cause)
      first, *others = (telling_conflicts(cause) + cause.conflicts).map(&:token).uniq
      token_text(first) + (others.empty? ? "" : " and #{Lab.counted(others.size, "other token")}")
    end

    def token_text(token)
      spelling = @vocabulary.spelling(token)
      spelling.empty? ? token.delete('"') : "`#{spelling}`"
    end

    def rule_text(rule) = "parse.y:#{rule.line}  #{@vocabulary.rule(rule)}"

    def rules_of(cause)
      counts = cause.conflicts.flat_map { |conflict| @causes.rules(conflict) }.tally
      counts.keys.sort_by { |rule| [@vocabulary.new?(rule) ? 0 : 1, -counts[rule], rule.line] }
    end

    def rule_list(rules)
      more = "and #{Lab.counted(rules.size - MOST_RULES, "more rule")}\n" if rules.size > MOST_RULES
      [*rules.first(MOST_RULES).map { |rule| "#{rule_text(rule)}\n" }, more].join
    end

    def example(runs)
      return if runs.empty?

      programs = runs.map { |run| @vocabulary.program(run.tokens, @vocabulary.gaps(run.tokens), run.span) }
      width = programs.map(&:size).max
      readings = programs.zip(runs).map { |text, run| "  #{text.ljust(width)}    #{rule_text(run.rule)}\n" }
      [introduction(runs), *readings].join
    end

    # Those among the experiment's own rules show it best, and a name is the plainest token.
    def telling_conflicts(cause)
      cause.conflicts.min_by(MOST_EXAMPLES) do |conflict|
        token = conflict.token
        [-@causes.new_rules(conflict).size, token == Shortest::NAME ? 0 : 1, conflict.state, token]
      end
    end

    def best_runs(cause)
      examples = telling_conflicts(cause).map do |conflict|
        @counterexample.find(conflict).tap { |runs| return runs if Counterexample.ambiguous?(runs) }
      end
      examples.max_by(&:size)
    end

    def introduction(runs)
      return "One of the two readings:\n" if runs.size == 1

      program = @vocabulary.program(runs.first.tokens, @vocabulary.gaps(runs.first.tokens))
      return "`#{program}` has two readings:\n" if Counterexample.ambiguous?(runs)

      "The parser sees only one token ahead, and must choose before it can tell these apart:\n"
    end

    def advice(cause)
      return unless cause.subject.is_a?(String)

      "Give #{@vocabulary.name(cause.subject)} a %left, %right or %nonassoc line in the list " \
        "that starts at parse.y:#{@vocabulary.precedence_line}.\n"
    end
  end
end
