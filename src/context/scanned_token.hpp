#pragma once

#include <cstdint>
#include <string_view>

#include "context/expr_state.hpp"
#include "context/lex_context.hpp"
#include "rubynode/range.hpp"

namespace rubynode::internal {

// All that the lexer can go by besides the text: enough to scan a token again, apart from its program.
struct Situation {
  // The grammar may have changed it since the token before.
  ExprState state;
  // The innermost of what is open.
  LexContext::Frame frame;
  // False inside a string.
  bool in_code;
  bool begins_statement;
  // The token stands directly after something that `++` could change.
  bool follows_assignable;
  // The token is the name of a local in scope.
  bool is_local;
  bool strict;
};

struct ScannedToken {
  // As parse.y spells it: `modifier_if`, `tIDENTIFIER`, `'+'`.
  std::string_view name;
  Range range;
  // The state in which the token left the lexer.
  ExprState state;
  Situation before;
};

}  // namespace rubynode::internal
