#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <iterator>

#include "tree/node.hpp"

// A view names the parts of a node, so that its reader need not know which slot holds what. It is as cheap
// to copy as a pointer, and owns nothing. A part that is absent is null.
namespace rubynode::internal {

// The base of a view of the given node types. `If::matches(node)` says whether `If(node)` may be made.
template <NodeType... kTypes>
class View {
 public:
  // Constness is shallow in a tree: the slots of a const node give mutable children too.
  explicit View(const NODE* node) : node_(const_cast<NODE*>(node)) { assert(matches(node)); }
  explicit View(const NODE& node) : View(&node) {}

  static bool matches(const NODE* node) { return is_any<kTypes...>(node); }

  [[nodiscard]] NODE* node() const { return node_; }
  [[nodiscard]] NodeType type() const { return node_->type; }
  [[nodiscard]] bool has(Mark mark) const { return node_->has(mark); }

 protected:
  NODE* node_;
};

// Clauses that each lead to the next, as `when` and `rescue` do: `for (const When clause : clauses)`.
template <typename Clause>
class Chain {
 public:
  explicit Chain(NODE* first) : node_(first) {}

  [[nodiscard]] bool empty() const { return !Clause::matches(node_); }
  // The chain must not be empty.
  [[nodiscard]] Clause back() const {
    Clause last(node_);
    while (Clause::matches(last.next())) last = Clause(last.next());
    return last;
  }
  // What the last clause leads to, such as an `else` body.
  [[nodiscard]] NODE* after_last() const { return empty() ? node_ : back().next(); }

  [[nodiscard]] Chain begin() const { return *this; }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }
  Clause operator*() const { return Clause(node_); }
  Chain& operator++() {
    node_ = Clause(node_).next();
    return *this;
  }
  bool operator==(std::default_sentinel_t /*end*/) const { return empty(); }

 private:
  NODE* node_;
};

// The nodes in the slots of a node of any type, even one that an experiment added. A list is one child: its
// first cell.
class ChildNodes {
 public:
  explicit ChildNodes(const NODE& parent) {
    for (const Slot slot : parent.slots()) {
      if (NODE* const child = slot.node()) nodes_[size_++] = child;
    }
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] NODE* operator[](std::size_t index) const { return nodes_[index]; }
  [[nodiscard]] NODE* const* begin() const { return nodes_.data(); }
  [[nodiscard]] NODE* const* end() const { return nodes_.data() + size_; }

 private:
  std::array<NODE*, 3> nodes_ = {};
  std::size_t size_ = 0;
};

// The plain view of one type, with an accessor `nd_NAME` for each slot of its row in defs/nodes.def:
// `Fields<NODE_DEFINED>(node).nd_head()`. A name that the type does not have fails to compile.
template <NodeType kType>
class Fields;

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and member names
#define SLOT(name) RUBYNODE_GETTER, NODE*, nd_##name, node
#define ID(name) RUBYNODE_GETTER, Symbol, nd_##name, symbol
#define INT(name) RUBYNODE_GETTER, std::int64_t, nd_##name, raw
#define TABLE(name) RUBYNODE_GETTER, const LocalTable*, nd_##name, table
#define UNUSED RUBYNODE_NO_GETTER, unused
#define RUBYNODE_GETTER(slot, Type, name, read) [[nodiscard]] Type name() const { return node_->slot.read(); }
#define RUBYNODE_NO_GETTER(...)
#define RUBYNODE_FIELD(slot, define, ...) define(slot, __VA_ARGS__)
#define NODE_TYPE(type, name, first, second, third, ...) \
  template <>                                            \
  class Fields<type> : public View<type> {               \
   public:                                               \
    using View::View;                                    \
    RUBYNODE_FIELD(u1, first)                            \
    RUBYNODE_FIELD(u2, second)                           \
    RUBYNODE_FIELD(u3, third)                            \
  };
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
#include "nodes.def"
#undef NODE_TYPE
#undef RUBYNODE_FIELD
#undef RUBYNODE_NO_GETTER
#undef RUBYNODE_GETTER
#undef UNUSED
#undef TABLE
#undef INT
#undef ID
#undef SLOT

}  // namespace rubynode::internal
