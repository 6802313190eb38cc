#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace rubynode::direct {

// The action of one rule.
struct RuleAction {
  // As Bison wrote it, but with `$1` and `@1` in entries of the one stack, whose top is `yytop`.
  std::string code;
  // The members of the %union by which it names `$$`. One is empty if it names `$$` as a whole.
  std::set<std::string> result_types;
  // Each `$N` as its depth in the stack, with its member of the %union.
  std::set<std::pair<int, std::string>> operands;
  // It may look at or change the lookahead or the state of error recovery, as `yyerrok` does.
  bool steers_parser = false;
};

// The parts of Bison's parser that the direct one keeps: all but the body of `yyparse`.
struct BisonCode {
  // Throws Unsupported if the parser has a feature that would be lost with that body.
  explicit BisonCode(std::string_view source);

  std::string_view prologue;
  std::string_view epilogue;
  // Of `yyparse`, as they are declared and as they are passed on. The latter begin with a comma.
  std::string_view parameters;
  std::string_view arguments;
  // Of `yylex`, after the value and the location, with no comma.
  std::string_view lexer_arguments;
  // By the number of the rule in the XML report.
  std::map<int, RuleAction> actions;
};

}  // namespace rubynode::direct
