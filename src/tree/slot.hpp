#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "base/symbol.hpp"
#include "tree/literal.hpp"

namespace rubynode::internal {

struct NODE;

// The locals of a scope in the order of their `cnt`. A null entry is the state of a flip-flop.
struct LocalTable {
  // Ruby 1.8 kept `$_` and `$~` in the first two places.
  static constexpr std::int64_t kFirstIndex = 2;

  std::span<const Symbol> names;
};

// One of a NODE's three unions. Its low bits say what it holds, so reading it as anything else gives nothing.
class Slot {
 public:
  static constexpr std::int64_t kLargestInteger = (std::int64_t{1} << 60) - 1;

  constexpr Slot() = default;
  // NOLINTBEGIN(google-explicit-constructor): `make(NODE_CALL, range, receiver, name, args)` reads best
  constexpr Slot(std::nullptr_t) {}
  Slot(NODE* node) : Slot(node, Tag::node) {}
  Slot(Symbol symbol) : Slot(symbol, Tag::symbol) {}
  Slot(const Literal* literal) : Slot(literal, Tag::literal) {}
  Slot(const LocalTable* table) : Slot(table, Tag::table) {}
  // NOLINTEND(google-explicit-constructor)

  // `value` is at most kLargestInteger from zero.
  static constexpr Slot of_integer(std::int64_t value) { return tagged(value, Tag::integer); }
  // Stands for an object of the program that embeds the library, such as the class of a `cref`.
  static constexpr Slot of_host(std::int64_t handle) { return tagged(handle, Tag::host); }

  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] NODE* node() const { return pointer<NODE>(Tag::node); }
  [[nodiscard]] Symbol symbol() const { return pointer<const Name>(Tag::symbol); }
  [[nodiscard]] const Literal* literal() const { return pointer<const Literal>(Tag::literal); }
  [[nodiscard]] const LocalTable* table() const { return pointer<const LocalTable>(Tag::table); }
  [[nodiscard]] constexpr std::optional<std::int64_t> integer() const { return number(Tag::integer); }
  [[nodiscard]] constexpr std::optional<std::int64_t> host() const { return number(Tag::host); }

  // What C would read from the union as a long: an integer's value, 0 if empty, or else an opaque number.
  [[nodiscard]] constexpr std::int64_t raw() const {
    return integer().value_or(std::bit_cast<std::int64_t>(bits_));
  }

  // The same thing, not merely an equal one.
  friend constexpr bool operator==(Slot, Slot) = default;

 private:
  enum class Tag : std::uint8_t { node, integer, symbol, literal, table, host };
  static constexpr unsigned kTagBits = 3;
  static constexpr std::uint64_t kTagMask = (1U << kTagBits) - 1;

  Slot(const void* pointer, Tag tag)
      : bits_(pointer ? std::bit_cast<std::uintptr_t>(pointer) | static_cast<std::uint64_t>(tag) : 0) {}

  static constexpr Slot tagged(std::int64_t value, Tag tag) {
    Slot slot;
    slot.bits_ = static_cast<std::uint64_t>(value) << kTagBits | static_cast<std::uint64_t>(tag);
    return slot;
  }

  [[nodiscard]] constexpr bool holds(Tag tag) const {
    return (bits_ & kTagMask) == static_cast<std::uint64_t>(tag);
  }

  template <typename T>
  [[nodiscard]] T* pointer(Tag tag) const {
    return holds(tag)
               ? std::bit_cast<T*>(static_cast<std::uintptr_t>(bits_ - static_cast<std::uint64_t>(tag)))
               : nullptr;
  }

  [[nodiscard]] constexpr std::optional<std::int64_t> number(Tag tag) const {
    return holds(tag) ? std::optional(std::bit_cast<std::int64_t>(bits_) >> kTagBits) : std::nullopt;
  }

  std::uint64_t bits_ = 0;
};

}  // namespace rubynode::internal
