#pragma once

#include <cstdint>

namespace rubynode {

/// A place in the source. Columns count from 0, and a byte order mark takes none.
struct Position {
  int line;
  std::uint32_t byte_column;
  /// In characters of the source's encoding.
  std::uint32_t char_column;

  friend constexpr bool operator==(Position, Position) = default;
};

}  // namespace rubynode
