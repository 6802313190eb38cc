# frozen_string_literal: true

require_relative "dry_run"
require_relative "shortest"

module Lab
  # Finds a short program for a conflict, in text that the lexer reads so. Bison can find tokens too, but only
  # for all conflicts, at about a second each.
  class Counterexample
    # Of the ways to a conflict that suit both actions, only so many are finished.
    MOST_FINISHED = 20

    def initialize(automaton, speller)
      @automaton = automaton
      @speller = speller
      @shortest = Shortest.new(automaton)
    end

    # A finished DryRun for each of the two actions, as far as one is found. Both have the same tokens if
    # possible, or else the same beginning.
    def find(conflict)
      prefixes = @shortest.ways_to(conflict.state)
      pairs = suiting_both(conflict, prefixes).map { |symbols| pair(conflict, symbols) }
      best = pairs.max_by { |runs| self.class.worth(runs) }
      best&.size == 2 ? best : conflict.actions.filter_map { |action| alone(conflict, prefixes, action) }
    end

    def self.ambiguous?(runs) = runs.size == 2 && runs.first.tokens == runs.last.tokens

    def self.worth(runs) = ambiguous?(runs) ? 3 : runs.size

    private

    def suiting_both(conflict, prefixes)
      prefixes.lazy.select { |symbols| conflict.actions.all? { start(conflict, symbols, _1) } }
              .first(MOST_FINISHED)
    end

    def pair(conflict, symbols)
      endings = conflict.actions.map { |action| ending(conflict, symbols, action) }
      ambiguity(conflict, symbols, endings) || finish_both(conflict, symbols, endings)
    end

    def alone(conflict, prefixes, action)
      suiting = prefixes.lazy.select { |symbols| start(conflict, symbols, action) }.take(MOST_FINISHED)
      suiting.filter_map { finish(conflict, _1, action, ending(conflict, _1, action)) }.first
    end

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
      conflict.actions.zip(endings).filter_map { |action, tokens| finish(conflict, symbols, action, tokens) }
    end

    def finish(conflict, symbols, action, tokens)
      run = tokens && start(conflict, symbols, action)
      run if run && tokens.all? { |token| run.read(token) } && run.rule && @speller.gaps(run.tokens)
    end
  end
end
