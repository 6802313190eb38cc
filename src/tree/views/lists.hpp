#pragma once

#include <cstddef>
#include <iterator>
#include <vector>

#include "tree/views/view.hpp"

namespace rubynode::internal {

// The items of an `array` or `block` list, each made into an `Item`.
template <typename Item>
class ItemsAs {
 public:
  explicit ItemsAs(const NODE* first_cell) : cell_(first_cell) {}

  [[nodiscard]] bool empty() const { return cell_ == nullptr; }
  [[nodiscard]] bool has_one() const { return cell_ && cell_->u3.empty(); }
  // These three need a list that is not empty.
  [[nodiscard]] Item front() const { return static_cast<Item>(cell_->u1.node()); }
  [[nodiscard]] ItemsAs rest() const { return ItemsAs(cell_->u3.node()); }
  [[nodiscard]] Item back() const {
    ItemsAs last = *this;
    while (!last.rest().empty()) ++last;
    return last.front();
  }

  [[nodiscard]] ItemsAs begin() const { return *this; }
  [[nodiscard]] static ItemsAs end() { return ItemsAs(nullptr); }
  Item operator*() const { return front(); }
  ItemsAs& operator++() { return *this = rest(); }
  friend bool operator==(ItemsAs, ItemsAs) = default;

 private:
  const NODE* cell_;
};

// `for (NODE* item : Items(list))`. An item is null where the list has a gap, as the key of `**a` is.
using Items = ItemsAs<NODE*>;

// An item of a list in which a node of type `kSplat` stands for `*value`.
template <NodeType kSplat>
struct MaybeSplat {
  explicit MaybeSplat(NODE* item)
      : node(item), splat(is(item, kSplat)), value(splat ? item->u1.node() : item) {}

  NODE* node;
  bool splat;
  // Null for a bare `*`.
  NODE* value;
};

struct Argument {
  // Null for a bare `*`.
  NODE* value = nullptr;
  bool splat = false;
};

// Whether the node is an argument list, or an array literal that is not empty.
inline bool is_list(const NODE* node) {
  return is_any<NODE_ARRAY, NODE_SPLAT, NODE_ARGSCAT, NODE_ARGSPUSH>(node);
}

// The arguments of a call or the elements of an array, in order. The tree has a plain list up to the first
// splat, and wraps it in one more node for each item from there on.
class ArgumentList {
 public:
  class Iterator {
   public:
    explicit Iterator(const ArgumentList& list) : list_(&list), cells_(list.cells_) {}

    Argument operator*() const {
      if (!cells_.empty()) return {cells_.front()};
      return list_->tail_.empty() ? list_->front_ : list_->tail_[in_tail_];
    }
    Iterator& operator++() {
      cells_.empty() ? void(++in_tail_) : void(++cells_);
      ++index_;
      return *this;
    }
    bool operator==(std::default_sentinel_t /*end*/) const { return index_ == list_->size_; }

   private:
    const ArgumentList* list_;
    Items cells_;
    std::size_t index_ = 0;
    std::size_t in_tail_ = 0;
  };

  ArgumentList() = default;
  // `list` is null, a `zarray`, or a node that `is_list`.
  explicit ArgumentList(const NODE* list);

  // The list of one value.
  static ArgumentList of(NODE* value);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  // In an empty list, these have no value.
  [[nodiscard]] Argument front() const { return front_; }
  [[nodiscard]] Argument back() const { return back_; }
  // The only item, unless it is a splat.
  [[nodiscard]] NODE* sole_value() const { return size_ == 1 && !front_.splat ? front_.value : nullptr; }

  [[nodiscard]] ArgumentList without_last() const;

  [[nodiscard]] Iterator begin() const { return Iterator(*this); }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }

  // Calls `visit(argument, index)` for each.
  template <typename Visit>
  void each(Visit visit) const {
    std::size_t index = 0;
    for (const Argument argument : *this) visit(argument, index++);
  }

 private:
  const NODE* cells_ = nullptr;
  // From the first splat on.
  std::vector<Argument> tail_;
  std::size_t size_ = 0;
  Argument front_;
  Argument back_;
};

// One entry of a hash or a hash pattern. `**a` has no key, and a bare `**` has no value either.
class KeyValue : public View<NODE_ARRAY> {
 public:
  using View::View;

  [[nodiscard]] NODE* key() const { return node_->u1.node(); }
  [[nodiscard]] NODE* value() const { return node_->u3.node()->u1.node(); }
  // Null after the last.
  [[nodiscard]] NODE* next() const { return node_->u3.node()->u3.node(); }
};

using Pairs = Chain<KeyValue>;

// `{a: 1}`, and the same without braces as a last argument.
class HashLiteral : public View<NODE_HASH, NODE_KWARGS> {
 public:
  using View::View;

  [[nodiscard]] Pairs pairs() const { return Pairs(node_->u1.node()); }
};

}  // namespace rubynode::internal
