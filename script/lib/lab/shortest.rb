# frozen_string_literal: true

require "set"

module Lab
  # The shortest texts in a grammar: of a symbol, up to a state, and from there to the end of the program.
  class Shortest
    # Names make the plainest examples.
    TOKEN_COSTS = { '"name"' => 2, "'\\n'" => 6, "error" => Float::INFINITY }.freeze
    TOKEN_COST = 3
    MOST_STEPS = 20_000

    def initialize(automaton)
      @automaton = automaton
      @costs = automaton.rules.to_h { |rule| [rule.result, Float::INFINITY] }
      @best_rules = {}
      nil while automaton.rules.count { |rule| improve(rule) }.positive?
      @arrivals = Hash.new { |arrivals, state| arrivals[state] = [] }
      @distances = {}
      measure_distances
    end

    def tokens(symbols)
      symbols.flat_map { |symbol| @costs.key?(symbol) ? tokens(@best_rules.fetch(symbol).parts) : [symbol] }
    end

    # Lists of symbols that lead from the start to the state, the shortest first.
    def ways_to(state, count)
      ways = []
      search([state, []]) do |_, (here, symbols)|
        ways << symbols if here.zero?
        ways.size < count ? steps_back(here, symbols) : (return ways)
      end
      ways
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

    def measure_distances
      search(0, Float::INFINITY) do |cost, state|
        next [] if @distances.key?(state)

        @distances[state] = cost
        @automaton.moves(state).map do |symbol, target|
          @arrivals[target] << [state, symbol]
          [cost + cost_of([symbol]), target]
        end
      end
    end

    def steps_back(state, symbols)
      @arrivals[state].map do |from, symbol|
        [@distances[from] + cost_of([symbol, *symbols]), [from, [symbol, *symbols]]]
      end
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
    def search(start, most_steps = MOST_STEPS)
      queue = [[0, start]]
      0.step(most_steps) do
        break if queue.empty?

        yield(*queue.shift).select { |step| step.first.finite? }.each do |step|
          queue.insert(queue.bsearch_index { |other| other.first > step.first } || queue.size, step)
        end
      end
      nil
    end
  end
end
