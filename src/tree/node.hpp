#pragma once

#include <array>
#include <cstdint>

#include "rubynode/mark.hpp"
#include "rubynode/node_type.hpp"
#include "rubynode/range.hpp"
#include "tree/slot.hpp"

namespace rubynode::internal {

// A set of marks: `Mark::modifier | Mark::unless`.
class Marks {
 public:
  static constexpr unsigned kCapacity = 28;

  constexpr Marks() = default;
  constexpr Marks(Mark mark)  // NOLINT(google-explicit-constructor): one mark is a set of marks
      : bits_(1U << static_cast<unsigned>(mark)) {}

  [[nodiscard]] constexpr bool has(Mark mark) const { return (bits_ & Marks(mark).bits_) != 0; }
  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }

  constexpr Marks& operator|=(Marks more) {
    bits_ |= more.bits_;
    return *this;
  }
  constexpr Marks& operator-=(Marks fewer) {
    bits_ &= ~fewer.bits_;
    return *this;
  }
  friend constexpr bool operator==(Marks, Marks) = default;

 private:
  std::uint32_t bits_ = 0;
};

constexpr Marks operator|(Marks left, Marks right) { return left |= right; }
constexpr Marks operator|(Mark left, Mark right) { return Marks(left) | right; }

// defs/nodes.def says what each type keeps in its slots. The file and the line come from the Document.
struct NODE {
  NodeType type;
  Marks marks;
  Range range;
  Slot u1;
  Slot u2;
  Slot u3;

  [[nodiscard]] bool has(Mark mark) const { return marks.has(mark); }
  [[nodiscard]] std::array<Slot, 3> slots() const { return {u1, u2, u3}; }
};

// False for a null node, which is how an empty slot reads.
inline bool is(const NODE* node, NodeType type) { return node != nullptr && node->type == type; }

template <NodeType... kTypes>
bool is_any(const NODE* node) {
  return node != nullptr && ((node->type == kTypes) || ...);
}

inline bool is_regexp(const NODE* node) {
  return is_any<NODE_DREGX, NODE_DREGX_ONCE>(node) ||
         (is(node, NODE_LIT) && node->u1.literal() && node->u1.literal()->kind == Literal::Kind::regexp);
}

// The statement inside any `newline` wrappers, those of parentheses included.
inline NODE* unwrap(NODE* node) {
  while (is(node, NODE_NEWLINE)) node = node->u3.node();
  return node;
}

}  // namespace rubynode::internal
