#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "code/write/instruction.hpp"

namespace rubynode::internal::code {

// The Printer's text for one object, on one line, with the children that belong at its `holes`.
struct Printed {
  std::string_view text;
  std::span<const std::size_t> holes;
  Objects children;
};

// Writes that text with as much of the object's own as agrees with it. Tokens that both have keep the blanks,
// line breaks and comments between them, so that lowering `elif` changes only that word.
void add_respelled(Plan& plan, const Object& object, const Printed& printed);

}  // namespace rubynode::internal::code
