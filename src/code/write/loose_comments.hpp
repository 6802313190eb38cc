#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "code/write/script.hpp"

// A comment is loose if the text around it is not copied, and no item owns it: the one after `if c` once that
// has become a modifier, say.
namespace rubynode::internal::code {

struct LooseComment {
  const Origin* origin;
  Range range;
  // The innermost task that asks to keep it.
  std::size_t keeper;
};

// Those that must be written, in the order of each origin.
std::vector<LooseComment> find_loose_comments(const Script& script, std::span<const Departure> departures,
                                              Purpose purpose);

// Writes each beside, above or below the nearest code that is left of what it was written in.
void place_loose_comments(Script& script, std::span<const LooseComment> comments);

}  // namespace rubynode::internal::code
