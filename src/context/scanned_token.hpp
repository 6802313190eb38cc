#pragma once

#include <cstdint>
#include <string_view>

#include "context/expr_state.hpp"
#include "rubynode/range.hpp"

namespace rubynode::internal {

// The start conditions of lexer.l for code, and `other` for those inside strings and between lines.
enum class StartCondition : std::uint8_t { value, operator_, called, spaced, name, dot, other };

struct ScannedToken {
  // As parse.y spells it: `modifier_if`, `tIDENTIFIER`, `'+'`.
  std::string_view name;
  Range range;
  // The state in which the token left the lexer.
  ExprState state;

  // What the lexer went by. The grammar may have changed the state since the token before.
  ExprState state_before;
  StartCondition start_condition;
  // Whether `++` would have been possible where the token begins.
  bool may_step;
};

}  // namespace rubynode::internal
