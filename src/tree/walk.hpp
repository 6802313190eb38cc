#pragma once

#include <vector>

#include "tree/node.hpp"

// Trees can be as deep as their source is long (`a + a + ...`), so nothing that walks them may recurse.
namespace rubynode::internal {

// Calls `visit(node)` for `root` and all below it, list cells included: parents first, then slot by slot.
template <typename Visit>
void walk(NODE* root, Visit visit) {
  std::vector<NODE*> pending;
  if (root) pending.push_back(root);
  while (!pending.empty()) {
    NODE* const node = pending.back();
    pending.pop_back();
    visit(*node);
    for (const Slot slot : {node->u3, node->u2, node->u1}) {
      if (NODE* const child = slot.node()) pending.push_back(child);
    }
  }
}

// What gives a body its value: its last statement, inside any wrappers and parentheses.
inline NODE* last_statement(NODE* body) {
  for (body = unwrap(body); is(body, NODE_BLOCK);)
    body = body->u3.empty() ? unwrap(body->u1.node()) : body->u3.node();
  return body;
}

// The items of an `array` or `block` list: `for (NODE* item : Items(list))`. An item is null where the list
// has a gap, as the key of `**a` is.
class Items {
 public:
  class Iterator {
   public:
    explicit Iterator(const NODE* cell) : cell_(cell) {}
    NODE* operator*() const { return cell_->u1.node(); }
    Iterator& operator++() {
      cell_ = cell_->u3.node();
      return *this;
    }
    friend bool operator==(Iterator, Iterator) = default;

   private:
    const NODE* cell_;
  };

  explicit Items(const NODE* first_cell) : first_cell_(first_cell) {}
  [[nodiscard]] Iterator begin() const { return Iterator(first_cell_); }
  [[nodiscard]] static Iterator end() { return Iterator(nullptr); }

 private:
  const NODE* first_cell_;
};

}  // namespace rubynode::internal
