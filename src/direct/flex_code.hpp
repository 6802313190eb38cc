#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace rubynode::direct {

// What happens when one rule has matched.
struct MatchAction {
  // The statement that gives the trailing context back, if the rule has one.
  std::string give_back;
  // Empty for a rule with `|`, which runs that of the next rule.
  std::string code;
  // It reads `yytext`, which then needs its NUL.
  bool reads_text = false;
  // The action does nothing, or only begins a start condition. This is then the name of the one that follows
  // it.
  std::optional<std::string> skips_to;
};

// The parts of Flex's scanner that come from the lexer's own file.
struct FlexCode {
  // Throws Unsupported if the scanner has a feature that the direct one lacks.
  explicit FlexCode(std::string_view source);

  // The definitions, and a macro for each start condition.
  std::string_view prologue;
  // The code before the first rule, which runs for each token.
  std::string_view entry;
  std::string_view epilogue;
  std::map<std::string, int> start_conditions;
  // By rule.
  std::map<int, MatchAction> actions;
};

}  // namespace rubynode::direct
