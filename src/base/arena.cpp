#include "base/arena.hpp"

namespace rubynode::internal {

void Arena::grow(std::size_t size) {
  // Chunks double up to a size that the allocator still recycles instead of asking the kernel.
  constexpr std::size_t kFirstChunk = std::size_t{4} * 1024;
  constexpr std::size_t kMostDoublings = 4;
  size = std::max(size, kFirstChunk << std::min(chunks_.size(), kMostDoublings));
  chunks_.reserve(kMostDoublings);
  next_ = chunks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(size)).get();
  limit_ = next_ + size;
}

}  // namespace rubynode::internal
