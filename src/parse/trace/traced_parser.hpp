#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "rubynode/parse_options.hpp"
#include "rubynode/range.hpp"

namespace rubynode::internal {

struct ParserAction {
  // After a syntax error the parser pops symbols until it can shift `error`.
  enum class Kind : std::uint8_t { shift, reduce, pop };

  Kind kind;
  // A symbol as parse.y names it, or a rule: "arg: arg '+' arg".
  std::string text;
  Range range;
  // Of a rule, in parse.y.
  int line;
  // How many tokens the lexer had given by then.
  std::size_t tokens_read;
};

// What the parser does with a program.
std::vector<ParserAction> trace_parser(std::string source, const ParseOptions& options);

}  // namespace rubynode::internal
