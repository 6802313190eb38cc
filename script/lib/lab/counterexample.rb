# frozen_string_literal: true

require_relative "dry_run"
require_relative "shortest"

module Lab
  # Finds a short program for a conflict. Bison can too, but only for all conflicts, at about a second each.
  class Counterexample
    MOST_PREFIXES = 100

    def initialize(automaton)
      @automaton = automaton
      @shortest = Shortest.new(automaton)
    end

    # A finished DryRun for each of the two actions, as far as one is found. Both have the same tokens if
    # possible, or else the same beginning.
    def find(conflict)
      separate = @shortest.ways_to(conflict.state, MOST_PREFIXES).map do |symbols|
        endings = conflict.actions.map { |action| ending(conflict, symbols, action) }
        ambiguity(conflict, symbols, endings)&.then { |runs| return runs }
        finish_both(conflict, symbols, endings)
      end
      separate.max_by(&:size).to_a
    end

    private

    def ambiguity(conflict, symbols, endings)
      pairs = endings.compact.map { |tokens| finish_both(conflict, symbols, [tokens, tokens]) }
      pairs.find { |runs| runs.size == 2 }
    end

    def start(conflict, symbols, action)
      run = DryRun.new(@automaton, symbols.map { |symbol| [symbol, @shortest.tokens([symbol])] })
      run if run.choose(action, conflict.token)
    end

    def ending(conflict, symbols, action)
      start(conflict, symbols, action)&.then { |run| @shortest.ending(run.states) }
    end

    def finish_both(conflict, symbols, endings)
      conflict.actions.zip(endings).filter_map do |action, tokens|
        run = tokens && start(conflict, symbols, action)
        run if run && tokens.all? { |token| run.read(token) } && run.rule
      end
    end
  end
end
