#pragma once

#include <cstddef>
#include <string_view>

#include "base/encoding.hpp"
#include "context/scanned_token.hpp"

namespace rubynode::internal {

// A piece of text that starts with a token, and the situation in which to scan it.
struct Trial {
  Situation situation;
  Encoding encoding;
  // The byte before the token. A space is scanned, and any other byte is only there to look back at.
  char behind;
  std::string_view text;
  // The name that `situation.is_local` speaks of.
  std::string_view name;
};

// How the lexer read a token.
struct Reading {
  // As parse.y spells it.
  std::string_view token;
  std::size_t length;
  ExprState state_before;
  ExprState state_after;
};

// Runs the lexer for one token.
Reading rescan(const Trial& trial);

}  // namespace rubynode::internal
