#pragma once

#include <string_view>

#include "parse.hpp"

namespace rubynode::internal {

// A token of parse.y: one of its enumerators, or a character such as '+'.
using Token = int;

// An action's answer when the token is not yet complete.
inline constexpr Token kNoToken = YYEMPTY;

// The token's name in parse.y.
std::string_view token_name(Token token);

}  // namespace rubynode::internal
