#include "unparse/arguments.hpp"

namespace rubynode::internal {

ArgumentList::ArgumentList(NODE* list) {
  for (; is(list, NODE_ARGSCAT) || is(list, NODE_ARGSPUSH); list = list->u1.node()) {
    reversed_tail_.push_back({list->u2.node(), list->type == NODE_ARGSCAT});
  }
  if (is(list, NODE_SPLAT)) reversed_tail_.push_back({list->u1.node(), true});
  if (is(list, NODE_ARRAY)) cells_ = list;
  size_ = reversed_tail_.size();
  for (const NODE* cell = cells_; cell; cell = cell->u3.node()) ++size_;
  find_ends();
}

ArgumentList ArgumentList::of(NODE* value) {
  ArgumentList one;
  one.size_ = 1;
  one.front_ = one.back_ = {value};
  return one;
}

ArgumentList ArgumentList::without_last() const {
  ArgumentList fewer = *this;
  if (!empty()) --fewer.size_;
  fewer.find_ends();
  return fewer;
}

void ArgumentList::find_ends() {
  each([this](Argument argument, std::size_t index) {
    if (index == 0) front_ = argument;
    back_ = argument;
  });
}

bool is_list(const NODE* node) {
  return is(node, NODE_ARRAY) || is(node, NODE_SPLAT) || is(node, NODE_ARGSCAT) || is(node, NODE_ARGSPUSH);
}

}  // namespace rubynode::internal
