#pragma once

#include <cstdint>

namespace rubynode {

/// The bytes of the source from `begin` up to, but not including, `end`.
struct Range {
  std::uint32_t begin;
  std::uint32_t end;

  [[nodiscard]] constexpr std::uint32_t size() const noexcept { return end - begin; }
  [[nodiscard]] constexpr bool contains(Range inner) const noexcept {
    return begin <= inner.begin && inner.end <= end;
  }
  friend constexpr bool operator==(Range, Range) = default;
};

}  // namespace rubynode
