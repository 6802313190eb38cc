# frozen_string_literal: true

module Lab
  # The parser's rules and states, read from Bison's report. A symbol goes by its alias, if it has one.
  class Automaton
    Rule = Struct.new(:result, :parts, :line)
    # `kind` is :shift with a state, :reduce with a rule, :accept or :error.
    Action = Struct.new(:kind, :target)
    # An item is a rule with the number of its parts that have been read. Of a symbol's actions, the parser
    # takes the first. A nonterminal's action is a :shift too.
    State = Struct.new(:items, :actions)
    Conflict = Struct.new(:state, :token, :actions)

    SYMBOL = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)+'|\S+/
    NUMBERED_RULE = /^ +(\d+) +(?:(\S+):|\|) (.*)$/
    ACTION = /^ {4}(#{SYMBOL}) +\[?(shift, and go to state|go to state|reduce using rule|accept|error) ?(\d*)/
    KINDS = { "reduce using rule" => :reduce, "accept" => :accept, "error" => :error }.freeze

    attr_reader :rules, :states

    # `parser` is the C that Bison wrote, which has the rules' lines.
    def initialize(report, parser)
      grammar, *states = report.split(/^State \d+$/)
      @rules = read_rules(grammar[/^Grammar$.*?^Terminals, /m], parser[/yyrline\[\] =\s*\{(.*?)\}/m, 1])
      @states = states.map { |text| State.new(read_items(text), read_actions(text)) }
    end

    def conflicts
      states.each_with_index.flat_map do |state, number|
        state.actions.filter_map do |token, actions|
          live = actions.reject { |action| action.kind == :error }
          Conflict.new(number, token, live.first(2)) if live.size > 1
        end
      end
    end

    def action(state, symbol) = (states[state].actions[symbol] || states[state].actions["$default"])&.first

    # Each symbol that leads on from the state, with the state that it leads to.
    def moves(state)
      states[state].actions.filter_map { |symbol, (first, *)| [symbol, first.target] if first.kind == :shift }
    end

    private

    def read_rules(grammar, lines)
      lines = lines.scan(/\d+/).map(&:to_i).drop(1)
      result = nil
      grammar.scan(NUMBERED_RULE).map do |number, name, parts|
        Rule.new(result = name || result, symbols(parts), lines[number.to_i])
      end
    end

    def symbols(text) = text.scan(SYMBOL) - ["%empty"]

    def read_items(text)
      text.scan(NUMBERED_RULE).map { |number, _, parts| [rules[number.to_i], symbols(parts).index(".")] }
    end

    def read_actions(text)
      text.scan(ACTION).group_by(&:first).transform_values do |rows|
        rows.map do |_, verb, number|
          kind = KINDS.fetch(verb, :shift)
          Action.new(kind, kind == :reduce ? rules[number.to_i] : number.to_i)
        end
      end
    end
  end
end
