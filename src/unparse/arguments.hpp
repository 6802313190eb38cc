#pragma once

#include <cstddef>
#include <vector>

#include "tree/node.hpp"

namespace rubynode::internal {

struct Argument {
  // Null for a bare `*`.
  NODE* value = nullptr;
  bool splat = false;
};

// The arguments of a call or the elements of an array in their order, whatever shape the list has.
class ArgumentList {
 public:
  ArgumentList() = default;
  // `list` is null, a `zarray`, an `array`, a `splat`, an `argscat` or an `argspush`.
  explicit ArgumentList(NODE* list);

  // The list of one value.
  static ArgumentList of(NODE* value);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Argument front() const { return front_; }
  [[nodiscard]] Argument back() const { return back_; }

  // Leaves out the last one, which is the value in the arguments of an `attrasgn`.
  [[nodiscard]] ArgumentList without_last() const;

  template <typename Visit>
  void each(Visit visit) const {
    std::size_t index = 0;
    for (const NODE* cell = cells_; cell && index < size_; cell = cell->u3.node()) {
      visit(Argument{cell->u1.node()}, index++);
    }
    for (auto later = reversed_tail_.rbegin(); later != reversed_tail_.rend() && index < size_; ++later) {
      visit(*later, index++);
    }
    if (index < size_) visit(front_, index);
  }

 private:
  void find_ends();

  const NODE* cells_ = nullptr;
  // From the first splat on.
  std::vector<Argument> reversed_tail_;
  std::size_t size_ = 0;
  Argument front_;
  Argument back_;
};

bool is_list(const NODE* node);

}  // namespace rubynode::internal
