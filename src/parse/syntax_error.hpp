#pragma once

#include <span>
#include <string_view>

#include "parse/token_stream.hpp"

namespace rubynode::internal {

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

}  // namespace rubynode::internal
