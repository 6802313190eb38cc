#pragma once

#include <cstdint>

#include "base/source.hpp"

// Ruby ignores indentation, but in broken code it is the best sign of what the writer meant.
namespace rubynode::internal {

// Whether only blanks stand before the offset on its line.
inline bool starts_line(const Source& source, std::uint32_t offset) {
  const std::string_view before = source.text({source.start(), offset});
  const std::size_t last = before.find_last_not_of(" \t");
  return last == std::string_view::npos || before[last] == '\n';
}

// Of the line that holds the offset, up to a depth that no program reaches.
inline std::size_t indentation_at(const Source& source, std::uint32_t offset) {
  constexpr std::size_t kDeepest = 1000;
  const std::string_view start = source.text(source.line_range(offset)).substr(0, kDeepest);
  return std::min(start.find_first_not_of(" \t"), start.size());
}

}  // namespace rubynode::internal
