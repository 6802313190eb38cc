# frozen_string_literal: true

require_relative "../base"
require_relative "conflict_advice"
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
    NO_READING = "No program was found that the lexer reads as these tokens, but Bison cannot know that.\n"
    ONE_READING = "One of the two readings. No text was found that the lexer reads as the other:\n"

    def initialize(automaton, vocabulary, speller)
      @vocabulary = vocabulary
      @speller = speller
      @causes = ConflictCauses.new(automaton, vocabulary)
      @counterexample = Counterexample.new(automaton, speller)
      @advice = ConflictAdvice.new(@causes, vocabulary)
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
      rules = leading_rules(cause) | rules_of(cause)
      body = [rule_list(rules), example(best_runs(cause)), @advice.remedy(cause)]
      "#{number}. #{headline(cause)}.\n\n#{body.join("\n").gsub(/^(?=.)/, "   ")}"
    end

    def headline(cause)
      tokens = (telling_conflicts(cause) + cause.conflicts).map(&:token)
      "#{@advice.headline(cause, tokens)} (#{Lab.counted(cause.conflicts.size, "conflict")})"
    end

    def rule_text(rule) = "parse.y:#{rule.line}  #{@vocabulary.rule(rule)}"

    def rules_of(cause)
      counts = cause.conflicts.flat_map { |conflict| @causes.rules(conflict) }.tally
      counts.keys.sort_by { |rule| [@vocabulary.new?(rule) ? 0 : 1, -counts[rule], rule.line] }
    end

    # These cause the conflicts from afar.
    def leading_rules(cause)
      return [cause.subject] if cause.kind == :open_end
      return [] unless cause.kind == :two_jobs

      @causes.jobs(cause.subject).map { |rules| rules.find { |rule| @vocabulary.new?(rule) } || rules.first }
    end

    def rule_list(rules)
      more = "and #{Lab.counted(rules.size - MOST_RULES, "more rule")}\n" if rules.size > MOST_RULES
      [*rules.first(MOST_RULES).map { |rule| "#{rule_text(rule)}\n" }, more].join
    end

    def example(runs)
      return NO_READING if runs.empty?

      programs = runs.map { |run| @speller.program(run.tokens, run.span) }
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
      return ONE_READING if runs.size == 1

      program = @speller.program(runs.first.tokens)
      return "`#{program}` has two readings:\n" if Counterexample.ambiguous?(runs)

      return "The parser has one state for both of these places:\n" unless runs.map(&:beginning).uniq.one?

      "The parser sees only one token ahead, and must choose before it can tell these apart:\n"
    end
  end
end
