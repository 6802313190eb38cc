#include "tree/views/lists.hpp"

#include <algorithm>

namespace rubynode::internal {

ArgumentList::ArgumentList(const NODE* list) {
  for (; is_any<NODE_ARGSCAT, NODE_ARGSPUSH>(list); list = list->u1.node()) {
    tail_.push_back({list->u2.node(), list->type == NODE_ARGSCAT});
  }
  if (is(list, NODE_SPLAT)) tail_.push_back({list->u1.node(), true});
  std::reverse(tail_.begin(), tail_.end());
  if (is(list, NODE_ARRAY)) cells_ = list;

  const auto count = [this](Argument argument) {
    if (size_++ == 0) front_ = argument;
    back_ = argument;
  };
  for (NODE* const value : Items(cells_)) count({value});
  for (const Argument argument : tail_) count(argument);
}

ArgumentList ArgumentList::of(NODE* value) {
  ArgumentList one;
  one.size_ = 1;
  one.front_ = one.back_ = {value};
  return one;
}

ArgumentList ArgumentList::without_last() const {
  if (size_ <= 1) return {};
  ArgumentList fewer = *this;
  --fewer.size_;
  for (const Argument argument : fewer) fewer.back_ = argument;
  return fewer;
}

}  // namespace rubynode::internal
