#pragma once

#include <span>
#include <string_view>

#include "parse/token_stream.hpp"

namespace rubynode::internal {

// A longer list of what could have come helps nobody.
inline constexpr int kMostExpectedTokens = 4;

// A token that no rule takes. The names are those in quotes in parse.y.
struct Unexpected {
  Token kind;
  Range range;
  std::string_view name;
  std::span<const std::string_view> expected;
};

// Words the error, and adds the notes that may explain it.
void report_unexpected(const Unexpected& token, Document& document, const LexContext& lex,
                       const Scanner& scanner);

// Whether the token stands right after a string of several lines, whose last quote was likely meant to open
// one.
bool follows_runaway_string(Range token, const Source& source, const Scanner& scanner);

}  // namespace rubynode::internal
