# frozen_string_literal: true

require "set"

module Lab
  # The shortest texts in a grammar: of a symbol, up to a state, and from there to the end of the program.
  class Shortest
    # Names make the plainest examples.
    NAME = '"name"'
    TOKEN_COSTS = { NAME => 2, "'\\n'" => 6, "error" => Float::INFINITY }.freeze
    TOKEN_COST = 3

    def initialize(automaton)
      @automaton = automaton
      @costs = automaton.rules.to_h { |rule| [rule.result, Float::INFINITY] }
      @best_rules = {}
      nil while automaton.rules.count { |rule| improve(rule) }.positive?
      @arrivals = Hash.new { |arrivals, state| arrivals[state] = [] }
      @ways = {}
      find_ways
    end

    def tokens(symbols)
      symbols.flat_map { |symbol| @costs.key?(symbol) ? tokens(@best_rules.fetch(symbol).parts) : [symbol] }
    end

    # Lists of symbols that lead from the start to the state: short ones through each state that can come
    # before it. The shortest come first.
    def ways_to(state)
      return [] unless @ways.key?(state)

      ways_from_all(state).map { |from, rest| @ways[from] + rest }.uniq.sort_by { |way| [cost_of(way), way] }
    end

    # Tokens that finish the rules that are open in a stack of states, whatever precedence says.
    def ending(stack)
      seen = Set.new
      search([stack, []]) do |_, (states, symbols)|
        return tokens(symbols) if states.empty?

        seen.add?([states.size, states.last]) ? finishes(states, symbols) : []
      end
    end

    private

    def cost_of(symbols) = symbols.sum { |symbol| @costs[symbol] || TOKEN_COSTS.fetch(symbol, TOKEN_COST) }

    def improve(rule)
      return false unless cost_of(rule.parts) < @costs[rule.result]

      @costs[rule.result] = cost_of(rule.parts)
      @best_rules[rule.result] = rule
      true
    end

    def find_ways
      search([0, []]) do |cost, (state, symbols)|
        next [] if @ways.key?(state)

        @ways[state] = symbols
        steps_from(state).map { |symbol, target| [cost + cost_of([symbol]), [target, [*symbols, symbol]]] }
      end
    end

    # A state may come twice, as that after `then` must for a dangling `else`.
    def ways_from_all(goal)
      visits = Hash.new(0)
      found = [[goal, []]]
      found.each do |here, rest|
        @arrivals[here].each { |from, symbol| found << [from, [symbol, *rest]] if (visits[from] += 1) <= 2 }
      end
    end

    # Notes all moves from the state, and gives those that lead somewhere new.
    def steps_from(state)
      moves = @automaton.moves(state).select { |symbol, _| cost_of([symbol]).finite? }
      moves.each { |symbol, target| @arrivals[target] << [state, symbol] }
      moves.reject { |_, target| @ways.key?(target) }
    end

    # Finishes each rule in the top state.
    def finishes(states, symbols)
      @automaton.states[states.last].items.map do |rule, read|
        longer = symbols + rule.parts.drop(read)
        [cost_of(longer), [reduced(states[..-read - 1], rule.result), longer]]
      end
    end

    # After the last rule of all, the stack is empty.
    def reduced(below, symbol)
      symbol == "$accept" ? [] : [*below, @automaton.action(below.last, symbol).target]
    end

    # Visits the cheapest place first. The block gives the places that follow, each after its cost.
    def search(start)
      queue = [[0, start]]
      until queue.empty?
        yield(*queue.shift).select { |step| step.first.finite? }.each do |step|
          queue.insert(queue.bsearch_index { |other| other.first > step.first } || queue.size, step)
        end
      end
    end
  end
end
