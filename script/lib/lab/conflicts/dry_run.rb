# frozen_string_literal: true

require "set"

module Lab
  # Follows the parser's tables through an example, taking one side of a conflict, and notes which tokens
  # that side puts together.
  class DryRun
    # `start` is the index of its first token.
    Entry = Struct.new(:state, :start)
    # A grammar in which a symbol derives itself can reduce for ever.
    MOST_REDUCTIONS = 200

    # The rule that the side leads to, and the indexes of its tokens.
    attr_reader :tokens, :rule, :span

    # `prefix` has the symbols that lead to the conflict, each with its tokens.
    def initialize(automaton, prefix)
      @automaton = automaton
      @stack = [Entry.new(0, 0)]
      @tokens = []
      prefix.each do |symbol, tokens|
        push(symbol, @tokens.size)
        @tokens.concat(tokens)
      end
      @turn = @tokens.size
    end

    # Those before the conflict.
    def beginning = @tokens.first(@turn)

    def states = @stack.map(&:state)

    # Reads the conflict's token, starting with that action. False if the parser fails.
    def choose(action, token)
      reduce(action.target) if action.kind == :reduce
      read(token)
    end

    # At any other conflict on the way, it takes the side that can go on.
    def read(token)
      path = path_to(token, states, Set.new) or return false

      path.each { |rule| reduce(rule) }
      shift(token)
    end

    private

    # The reductions after which the token can be shifted.
    def path_to(token, stack, seen)
      return unless seen.size < MOST_REDUCTIONS && seen.add?(stack)

      @automaton.actions(stack.last, token).each do |action|
        return [] if action.kind == :shift
        next unless action.kind == :reduce

        rest = path_to(token, reduced(stack, action.target), seen)
        return [action.target, *rest] if rest
      end
      nil
    end

    def reduced(stack, rule)
      below = stack[..-rule.parts.size - 1]
      below << @automaton.action(below.last, rule.result).target
    end

    def push(symbol, start) = @stack << Entry.new(@automaton.action(@stack.last.state, symbol).target, start)

    def shift(token)
      push(token, @tokens.size)
      @tokens << token
      true
    end

    def reduce(rule)
      start = @stack.pop(rule.parts.size).first&.start || @tokens.size
      note(rule, start...@tokens.size)
      push(rule.result, start)
    end

    # Before the conflict's token, the first rule counts, with the first span that joins tokens. After it, the
    # first rule that joins it to something earlier does.
    def note(rule, span)
      if @tokens.size == @turn
        @rule ||= rule
        @span = span if wider?(span)
      elsif @rule.nil? && span.begin < [@turn, 1].max
        @rule = rule
        @span = span
      end
    end

    def wider?(span) = @span.nil? || (@span.size < 2 && span.size >= @span.size)
  end
end
