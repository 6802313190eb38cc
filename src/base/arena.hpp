#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace rubynode::internal {

// Hands out memory that is freed all at once, so a tree of any depth is destroyed without walking it.
class Arena {
 public:
  static constexpr std::size_t kAlignment = 8;

  template <typename T, typename... Arguments>
  T* make(Arguments&&... arguments) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    return new (allocate(sizeof(T))) T{std::forward<Arguments>(arguments)...};
  }

  // Not initialised.
  template <typename T>
  T* array(std::size_t count) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= kAlignment);
    return static_cast<T*>(allocate(sizeof(T[1]) * count));
  }

  template <typename T>
  std::span<T> copy(std::span<const T> items) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= kAlignment);
    T* const stored = static_cast<T*>(allocate(items.size_bytes()));
    std::uninitialized_copy(items.begin(), items.end(), stored);
    return {stored, items.size()};
  }

  std::string_view copy(std::string_view text) { return {copy(std::span(text)).data(), text.size()}; }

  // Makes the next chunk at least this large, and starts it now.
  void reserve(std::size_t size) { grow(size); }

 private:
  void* allocate(std::size_t size) {
    size = (size + kAlignment - 1) & ~(kAlignment - 1);
    if (size > static_cast<std::size_t>(limit_ - next_)) [[unlikely]] {
      grow(size);
    }
    return std::exchange(next_, next_ + size);
  }

  void grow(std::size_t size);

  std::byte* next_ = nullptr;
  std::byte* limit_ = nullptr;
  std::vector<std::unique_ptr<std::byte[]>> chunks_;
};

}  // namespace rubynode::internal
