#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace rubynode::direct {

// The automaton that Bison computed. Symbols, rules and states have the numbers of its XML report.
struct LrAutomaton {
  struct Symbol {
    std::string name;
    // Its member of the %union, if it has one.
    std::string type;
    // What the lexer returns for it; negative for a nonterminal.
    int token = -1;
  };

  struct Rule {
    int left = 0;
    std::vector<int> right;

    [[nodiscard]] int length() const { return static_cast<int>(right.size()); }
  };

  struct Action {
    enum class Kind : std::uint8_t { error, shift, reduce, accept };

    Kind kind = Kind::error;
    // The state to shift to, or the rule to reduce by.
    int target = 0;

    bool operator==(const Action&) const = default;
  };

  struct State {
    // What was shifted or reduced to get here; negative in the first state.
    int symbol = -1;
    // By terminal, where they differ from the default.
    std::map<int, Action> actions;
    Action default_action;
    // By nonterminal.
    std::map<int, int> gotos;
    std::set<int> predecessors;

    [[nodiscard]] bool needs_lookahead() const { return !actions.empty(); }
    [[nodiscard]] std::set<int> reductions() const;
  };

  // Reads the output of `bison --xml`.
  explicit LrAutomaton(std::string_view xml);

  // The states that can lie `depth` entries below any of these on the stack.
  [[nodiscard]] std::set<int> below(std::set<int> tops, int depth) const;

  std::map<int, Symbol> symbols;
  std::vector<Rule> rules;
  std::vector<State> states;
  int error_symbol = 0;
};

}  // namespace rubynode::direct
