# frozen_string_literal: true

require "cgi"

module Lab
  # The parser's rules and states, read from Bison's XML. A symbol goes by its alias, if it has one.
  class Automaton
    Rule = Struct.new(:result, :parts, :line)
    # `kind` is :shift with a state, :reduce with a rule, :accept or :error.
    Action = Struct.new(:kind, :target)
    # An item is a rule with the number of its parts that have been read. Of a symbol's actions, the parser
    # takes the first. A nonterminal's action is a :shift too.
    State = Struct.new(:items, :actions)
    Conflict = Struct.new(:state, :token, :actions)

    attr_reader :rules, :states

    # `parser` is the C that Bison wrote, which has the rules' lines.
    def initialize(xml, parser)
      require "rexml/parsers/pullparser"
      @lines = parser[/yyrline\[\] =\s*\{(.*?)\}/m, 1].scan(/\d+/).map(&:to_i).drop(1)
      @rules = []
      @states = []
      events = REXML::Parsers::PullParser.new(xml)
      events.each { |event| read(event[0], event[1], events) if event.start_element? }
    end

    def conflicts
      states.each_with_index.flat_map do |state, number|
        state.actions.filter_map do |token, actions|
          live = actions.reject { |action| action.kind == :error }
          Conflict.new(number, token, live.first(2)) if live.size > 1
        end
      end
    end

    def actions(state, symbol) = states[state].actions[symbol] || states[state].actions["$default"] || []

    def action(state, symbol) = actions(state, symbol).first

    # Each symbol that leads on from the state, with the state that it leads to.
    def moves(state)
      states[state].actions.filter_map { |symbol, (first, *)| [symbol, first.target] if first.kind == :shift }
    end

    private

    def read(element, attributes, events)
      return read_grammar(element, events) if states.empty? && element != "state"

      case element
      when "state" then states << State.new([], {})
      when "item" then add_item(*attributes.values_at("rule-number", "dot").map(&:to_i))
      when "transition", "reduction", "error" then add_action(element, attributes)
      end
    end

    def read_grammar(element, events)
      case element
      when "lhs" then rules << Rule.new(events.pull[1], [], @lines[rules.size])
      when "symbol" then rules.last.parts << events.pull[1]
      end
    end

    # Bison also lists the rules that a state may begin.
    def add_item(rule, read)
      states.last.items << [rules[rule], read] if read.positive? || rule.zero?
    end

    def add_action(element, attributes)
      symbol = CGI.unescapeHTML(attributes.fetch("symbol"))
      (states.last.actions[symbol] ||= []) << action_of(element, *attributes.values_at("state", "rule"))
    end

    def action_of(element, state, rule)
      return Action.new(:shift, state.to_i) if state
      return Action.new(:error, nil) if element == "error"

      rule == "accept" ? Action.new(:accept, nil) : Action.new(:reduce, rules[rule.to_i])
    end
  end
end
