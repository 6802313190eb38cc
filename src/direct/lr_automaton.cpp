#include "direct/lr_automaton.hpp"

#include <utility>

#include "direct/text.hpp"

namespace rubynode::direct {
namespace {

using Action = LrAutomaton::Action;
using SymbolNumbers = std::map<std::string_view, int>;

// Bison writes one element on each line. Names stay escaped, as they are only compared with each other.
class Element {
 public:
  explicit Element(std::string_view line) : line_(line.substr(std::min(line.find('<'), line.size()))) {}

  [[nodiscard]] bool is(std::string_view tag) const {
    return line_.size() > tag.size() + 1 && line_.substr(1).starts_with(tag) &&
           (line_[tag.size() + 1] == ' ' || line_[tag.size() + 1] == '>');
  }
  [[nodiscard]] std::string_view operator[](const std::string& attribute) const {
    return between(line_, ' ' + attribute + "=\"", "\"");
  }
  [[nodiscard]] std::string_view content() const { return between(line_, ">", "<"); }

 private:
  std::string_view line_;
};

SymbolNumbers read_symbols(std::string_view grammar, LrAutomaton& automaton) {
  SymbolNumbers numbers;
  for (const std::string_view line : lines_of(grammar)) {
    const Element element(line);
    if (!element.is("terminal") && !element.is("nonterminal")) continue;
    const int number = number_at(element["symbol-number"]);
    numbers[element["name"]] = number;
    automaton.symbols[number] = {std::string(element["name"]), std::string(element["type"]),
                                 element.is("terminal") ? number_at(element["token-number"]) : -1};
  }
  return numbers;
}

void read_rules(std::string_view grammar, const SymbolNumbers& numbers,
                std::vector<LrAutomaton::Rule>& rules) {
  for (const std::string_view line : lines_of(grammar)) {
    const Element element(line);
    if (element.is("rule")) rules.emplace_back();
    if (element.is("lhs")) rules.back().left = numbers.at(element.content());
    if (element.is("symbol")) rules.back().right.push_back(numbers.at(element.content()));
  }
}

void read_action(const Element& element, const SymbolNumbers& numbers, LrAutomaton::State& state) {
  if (element.is("transition")) {
    const int symbol = numbers.at(element["symbol"]);
    const int target = number_at(element["state"]);
    if (element["type"] == "goto") {
      state.gotos[symbol] = target;
    } else {
      state.actions[symbol] = {Action::Kind::shift, target};
    }
  } else if (element.is("error")) {
    state.actions[numbers.at(element["symbol"])] = {Action::Kind::error};
  } else if (element.is("reduction") && element["enabled"] == "true") {
    const std::string_view rule = element["rule"];
    (element["symbol"] == "$default" ? state.default_action : state.actions[numbers.at(element["symbol"])]) =
        rule == "accept" ? Action{Action::Kind::accept} : Action{Action::Kind::reduce, number_at(rule)};
  }
}

void link_states(std::vector<LrAutomaton::State>& states) {
  for (int from = 0; std::cmp_less(from, states.size()); ++from) {
    LrAutomaton::State& state = states[from];
    std::erase_if(state.actions, [&](const auto& entry) { return entry.second == state.default_action; });
    const auto link = [&](int symbol, int to) {
      states.at(to).symbol = symbol;
      states.at(to).predecessors.insert(from);
    };
    for (const auto& [symbol, target] : state.gotos) link(symbol, target);
    for (const auto& [symbol, action] : state.actions) {
      if (action.kind == Action::Kind::shift) link(symbol, action.target);
    }
  }
}

}  // namespace

std::set<int> LrAutomaton::State::reductions() const {
  std::set<int> rules;
  if (default_action.kind == Action::Kind::reduce) rules.insert(default_action.target);
  for (const auto& [symbol, action] : actions) {
    if (action.kind == Action::Kind::reduce) rules.insert(action.target);
  }
  return rules;
}

LrAutomaton::LrAutomaton(std::string_view xml) {
  const std::string_view grammar = between(xml, "<grammar>", "</grammar>");
  const SymbolNumbers numbers = read_symbols(grammar, *this);
  error_symbol = numbers.at("error");
  read_rules(grammar, numbers, rules);
  for (const std::string_view line : lines_of(between(xml, "<automaton>", "</automaton>"))) {
    const Element element(line);
    if (element.is("state")) states.emplace_back();
    if (!states.empty()) read_action(element, numbers, states.back());
  }
  link_states(states);
}

std::set<int> LrAutomaton::below(std::set<int> tops, int depth) const {
  for (; depth > 0; --depth) {
    for (const int top : std::exchange(tops, {})) {
      tops.insert(states[top].predecessors.begin(), states[top].predecessors.end());
    }
  }
  return tops;
}

}  // namespace rubynode::direct
