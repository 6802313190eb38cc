#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/diagnostics.hpp"

namespace rubynode::internal {

// What one backslash sequence stands for.
struct Escape {
  std::string bytes;
  // How many characters a `\u` gave; the bytes are then UTF-8.
  std::size_t code_points = 0;
  std::optional<Error> error;
};

// `sequence` is a match of {escape} in lexer.l.
Escape decode_escape(std::string_view sequence);

}  // namespace rubynode::internal
