// In the code that this writes, `yytop` is the top of the one stack, and `yytoken` is the lookahead as the
// lexer returned it. The labels are yyshift_STATE, yystate_STATE and yyreduce_RULE.

#include "direct/parser_writer.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "direct/branches.hpp"

namespace rubynode::direct {
namespace {

using Action = LrAutomaton::Action;
using State = LrAutomaton::State;

// What does not depend on the grammar. It keeps Bison's behaviour, down to the depth at which the stack is
// full.
constexpr const char* kBeginning = R"(
{}
[[gnu::noinline]] static std::ptrdiff_t yyread(YYErrorStatus& yystatus, {}) {
  yystatus.count_token();
  return yy_valid_token(yylex_in_place({}));
}

[[gnu::noinline]] static int yyrun(YYStack& yystack, {}) {
  YYSTYPE& yylval = yylex_value({});
  YYLTYPE& yylloc = yylex_location({});
  YYEntry* yytop = yystack.bottom();
  const YYEntry* const yylimit = yystack.limit();
  std::ptrdiff_t yytoken = YYEMPTY;
  YYErrorStatus yystatus;
  [[maybe_unused]] int yynerrs = 0;
  // For the actions that steer the parser, and for errors.
  int yychar, yyerrstatus, yylen;
  YYEntry yyerror_range[3];
  goto yystate_0;

)";

constexpr const char* kEnd = R"(
yyerrlab:
  yyerrstatus = yystatus.get(yytoken);
  if (yyerrstatus == 0) {
    ++yynerrs;
    yy_state_t yystate = static_cast<yy_state_t>(yytop->state);
    yypcontext_t yyctx = {&yystate, yytoken == YYEMPTY ? YYSYMBOL_YYEMPTY : YYTRANSLATE(yytoken), &yylloc};
    if (yyreport_syntax_error(&yyctx{}) == 2) goto yyexhaustedlab;
  }
  // No token has been shifted since the last error, so this one is dropped.
  if (yyerrstatus == 3) {
    if (yytoken == 0) goto yyabortlab;
    yytoken = YYEMPTY;
  }
  yyerror_range[1].location = yylloc;
  goto yyerrlab1;
yylexerror:
  yytoken = YYUNDEF;
  yyerror_range[1].location = yylloc;
  goto yyerrlab1;
yyerrorlab:
  ++yynerrs;
  yytoken = yy_valid_lookahead(yychar);
  yytop -= yylen;
yyerrlab1:
  yystatus.set(3, yytoken);
  for (; {}[yytop->state] == 0; --yytop) {
    if (yytop == yystack.bottom()) goto yyabortlab;
    yyerror_range[1].location = yytop->location;
  }
  YY_PUSH();
  yytop->value = yylval;
  yyerror_range[2].location = yylloc;
  YYLLOC_DEFAULT(yytop->location, yyerror_range, 2);
  {}
yyacceptlab:
  return 0;
yyabortlab:
  return 1;
yyexhaustedlab:
  yyerror(&yylloc{}, "memory exhausted");
  return 2;
}

int yyparse({}) {
  static_cast<void>(yydestruct);
  YYStack yystack;
  return yyrun(yystack{});
}
)";

class ParserWriter {
 public:
  ParserWriter(const LrAutomaton& automaton, const BisonCode& stock)
      : automaton_(automaton), stock_(stock), state_count_(static_cast<int>(automaton.states.size())) {
    for (int state = 0; state < state_count_; ++state) {
      for (const int rule : automaton.states[state].reductions()) reducing_states_[rule].insert(state);
    }
    for (const auto& [number, symbol] : automaton.symbols)
      token_limit_ = std::max(token_limit_, symbol.token + 1);
    // YYUNDEF, which the report leaves out, is the token after YYerror.
    token_limit_ = std::max(token_limit_, automaton.symbols.at(automaton.error_symbol).token + 2);
    find_lookaheads();
    values_are_typed_ = values_are_typed();
  }

  std::string write() {
    std::string body;
    for (int state = 0; state < state_count_; ++state) body += state_code(state);
    for (const auto& [rule, states] : reducing_states_) {
      if (!changes_only_state(rule)) body += rule_code(rule);
    }
    const std::string end = end_code();
    return std::string(stock_.prologue) + "\n#include \"parse/direct_parser.hpp\"\n" +
           expand(kBeginning, branches_.tables(), lexer_parameters(), stock_.lexer_arguments,
                  stock_.parameters, stock_.lexer_arguments, stock_.lexer_arguments) +
           body + branches_.shared_code() + end + std::string(stock_.epilogue);
  }

 private:
  // Whether the next token has been read on entering a state. Both bits mean that the code must look.
  enum Lookahead : std::uint8_t { absent = 1, present = 2, either = absent | present };

  [[nodiscard]] const RuleAction* action_of(int rule) const {
    const auto found = stock_.actions.find(rule);
    return found == stock_.actions.end() ? nullptr : &found->second;
  }

  // As `arg: primary` does: the value and the location stay where they are.
  [[nodiscard]] bool changes_only_state(int rule) const {
    return automaton_.rules[rule].length() == 1 && !action_of(rule);
  }

  [[nodiscard]] bool is_shifted_to(const State& state) const {
    return state.symbol >= 0 && automaton_.symbols.at(state.symbol).token >= 0;
  }

  // The lexer's parameters are references, whatever their types.
  [[nodiscard]] std::string lexer_parameters() const {
    std::string parameters = "auto& ";
    for (const char c : stock_.lexer_arguments) parameters += c == ',' ? ", auto&" : std::string(1, c);
    return parameters;
  }

  void find_lookaheads() {
    lookaheads_.resize(state_count_);
    std::vector<int> changed;
    const auto add = [&](int state, unsigned bits) {
      if ((bits & ~lookaheads_[state]) != 0) changed.push_back(state);
      lookaheads_[state] |= bits;
    };
    for (int number = 0; number < state_count_; ++number) {
      const State& state = automaton_.states[number];
      if (number == 0 || is_shifted_to(state))
        add(number, state.symbol == automaton_.error_symbol ? either : absent);
    }
    while (!changed.empty()) {
      const int number = changed.back();
      changed.pop_back();
      const State& state = automaton_.states[number];
      const unsigned leaving = state.needs_lookahead() ? unsigned{present} : lookaheads_[number];
      for (const int rule : state.reductions()) {
        const bool is_steered = action_of(rule) && action_of(rule)->steers_parser;
        for (const int base : automaton_.below({number}, automaton_.rules[rule].length())) {
          add(automaton_.states[base].gotos.at(automaton_.rules[rule].left),
              is_steered ? unsigned{either} : leaving);
        }
      }
    }
  }

  // Whether each value is only ever read as its symbol's type, so that a shift need copy no other member.
  [[nodiscard]] bool values_are_typed() const {
    const auto type_of = [this](int symbol) { return symbol < 0 ? "" : automaton_.symbols.at(symbol).type; };
    for (const auto& [number, states] : reducing_states_) {
      const LrAutomaton::Rule& rule = automaton_.rules[number];
      const RuleAction* const action = action_of(number);
      const bool passes_first_on = rule.length() > 0 && (!action || action->result_types.empty());
      if (passes_first_on && !type_of(rule.left).empty() && type_of(rule.left) != type_of(rule.right.front()))
        return false;
      if (!action) continue;
      for (const auto& [depth, type] : action->operands) {
        for (const int state : automaton_.below(states, depth)) {
          if (type.empty() || type != type_of(automaton_.states[state].symbol)) return false;
        }
      }
    }
    return true;
  }

  // `bases` are the states that can be under the nonterminal, which is on top of the stack.
  std::string goto_code(int nonterminal, const std::set<int>& bases) {
    Cases cases;
    for (const int base : bases) {
      cases[base] = expand("goto yystate_{};", automaton_.states[base].gotos.at(nonterminal));
    }
    return branches_.choose("yytop[-1].state", state_count_, cases);
  }

  std::string action_code(const State& state, Action action) {
    switch (action.kind) {
      case Action::Kind::error: return "goto yyerrlab;";
      case Action::Kind::accept: return "goto yyacceptlab;";
      case Action::Kind::shift: return expand("goto yyshift_{};", action.target);
      case Action::Kind::reduce: break;
    }
    if (!changes_only_state(action.target)) return expand("goto yyreduce_{};", action.target);
    return "{ " + goto_code(automaton_.rules[action.target].left, state.predecessors) + " }";
  }

  [[nodiscard]] std::string shift_code(int number) const {
    const std::string& type = automaton_.symbols.at(automaton_.states[number].symbol).type;
    std::string code = expand("yyshift_{}:\n  YY_PUSH();\n", number);
    if (!values_are_typed_) {
      code += "  yytop->value = yylval;\n";
    } else if (!type.empty()) {
      code += expand("  yytop->value.{} = yylval.{};\n", type, type);
    }
    return code + "  yytop->location = yylloc;\n  yytoken = YYEMPTY;\n";
  }

  std::string state_code(int number) {
    const State& state = automaton_.states[number];
    std::string code =
        is_shifted_to(state) && state.symbol != automaton_.error_symbol ? shift_code(number) : "";
    code += expand("yystate_{}:\n", number);
    // A state that is popped at once is never looked at.
    const bool is_popped = !state.needs_lookahead() && state.default_action.kind == Action::Kind::reduce &&
                           automaton_.rules[state.default_action.target].length() > 0;
    if (!is_popped) code += expand("  yytop->state = {};\n", number);

    Cases cases;
    for (const auto& [symbol, action] : state.actions) {
      if (symbol != automaton_.error_symbol)
        cases[automaton_.symbols.at(symbol).token] = action_code(state, action);
    }
    if (state.needs_lookahead() && (lookaheads_[number] & absent) != 0) {
      code += expand("  {}yytoken = yyread(yystatus, {});\n",
                     lookaheads_[number] == either ? "if (yytoken == YYEMPTY) " : "", stock_.lexer_arguments);
      cases[automaton_.symbols.at(automaton_.error_symbol).token] = "goto yylexerror;";
    }
    return code + "  " +
           branches_.choose("yytoken", token_limit_, cases, action_code(state, state.default_action)) + '\n';
  }

  std::string rule_code(int number) {
    const LrAutomaton::Rule& rule = automaton_.rules[number];
    const RuleAction none;
    const RuleAction& action = action_of(number) ? *action_of(number) : none;
    const int length = rule.length();
    // `$$` starts as `$1`, and ends in its place.
    const bool has_one_type = action.result_types.size() == 1 && !action.result_types.contains("");
    const std::string member = has_one_type ? '.' + *action.result_types.begin() : "";

    std::string code =
        expand("yyreduce_{}: {\n  YYLTYPE yyloc;\n  YYLLOC_DEFAULT(yyloc, (yytop - {}), {});\n", number,
               length, length);
    code += "  [[maybe_unused]] YYSTYPE yyval;\n";
    if (!action.result_types.empty() && length > 0) {
      code += expand("  yyval{} = yytop[{}].value{};\n", member, 1 - length, member);
    }
    if (action.steers_parser) code += expand("  YY_BEGIN_STEERING({});\n", length);
    if (!action.code.empty()) code += "  do\n" + action.code + "  while (false);\n";
    if (action.steers_parser) code += "  YY_END_STEERING();\n";
    code += length == 0 ? "  YY_PUSH();\n" : expand("  yytop -= {};\n", length - 1);
    if (!action.result_types.empty()) code += expand("  yytop->value{} = yyval{};\n", member, member);
    return code + "  yytop->location = yyloc;\n}\n  " +
           goto_code(rule.left, automaton_.below(reducing_states_.at(number), length)) + '\n';
  }

  std::string end_code() {
    std::vector<int> after_error(state_count_);
    Cases resumptions;
    for (int number = 0; number < state_count_; ++number) {
      const auto& actions = automaton_.states[number].actions;
      const auto found = actions.find(automaton_.error_symbol);
      if (found == actions.end() || found->second.kind != Action::Kind::shift) continue;
      after_error[number] = found->second.target;
      resumptions[found->second.target] = expand("goto yystate_{};", found->second.target);
    }
    const std::string table = branches_.table(after_error);
    return expand(kEnd, stock_.arguments, table,
                  Branches::jump(table + "[yytop[-1].state]", resumptions, "__builtin_unreachable();"),
                  stock_.arguments, stock_.parameters, stock_.arguments);
  }

  const LrAutomaton& automaton_;
  const BisonCode& stock_;
  int state_count_;
  int token_limit_ = 0;
  // By rule.
  std::map<int, std::set<int>> reducing_states_;
  // By state.
  std::vector<unsigned> lookaheads_;
  bool values_are_typed_ = false;
  Branches branches_;
};

}  // namespace

std::string write_parser(const LrAutomaton& automaton, const BisonCode& stock) {
  return ParserWriter(automaton, stock).write();
}

}  // namespace rubynode::direct
