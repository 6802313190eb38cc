#pragma once

#include <string_view>

#include "context/expr_state.hpp"
#include "lex/token.hpp"

namespace rubynode::internal {

// One row of defs/keywords.
struct Keyword {
  const char* name;
  Token keyword;
  Token modifier;
  ExprState state;
};

// Null unless the word is reserved.
const Keyword* find_keyword(std::string_view word);

}  // namespace rubynode::internal
