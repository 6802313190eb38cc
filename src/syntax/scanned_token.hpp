#pragma once

#include <string_view>

#include "rubynode/range.hpp"
#include "syntax/expr_state.hpp"

namespace rubynode::internal {

struct ScannedToken {
  // As parse.y spells it: `modifier_if`, `tIDENTIFIER`, `'+'`.
  std::string_view name;
  Range range;
  // The state in which the token left the lexer.
  ExprState state;
};

}  // namespace rubynode::internal
