#include "tree/compare.hpp"

#include <algorithm>
#include <vector>

namespace rubynode::internal {
namespace {

bool same_name(Symbol left, Symbol right) {
  return left == right || (left && right && left->text == right->text && left->encoding == right->encoding);
}

}  // namespace

bool same_value(Slot left, Slot right) {
  if (left.symbol()) return same_name(left.symbol(), right.symbol());
  if (left.literal() && right.literal()) return *left.literal() == *right.literal();
  if (left.table() && right.table()) {
    const auto ours = left.table()->names;
    const auto theirs = right.table()->names;
    return std::equal(ours.begin(), ours.end(), theirs.begin(), theirs.end(), same_name);
  }
  return left == right;
}

std::optional<Difference> first_difference(NODE* left, NODE* right, Likeness likeness) {
  std::vector<Difference> pending = {{left, right}};
  while (!pending.empty()) {
    Difference pair = pending.back();
    pending.pop_back();
    if (likeness == Likeness::meaning) pair = {unwrap(pair.left), unwrap(pair.right)};
    if (pair.left == pair.right) continue;
    if (!pair.left || !is(pair.right, pair.left->type)) return pair;
    if (likeness == Likeness::spelling && pair.left->marks != pair.right->marks) return pair;

    const auto ours = pair.left->slots();
    const auto theirs = pair.right->slots();
    for (std::size_t index = ours.size(); index-- > 0;) {
      if (ours[index].node() && theirs[index].node()) {
        pending.push_back({ours[index].node(), theirs[index].node()});
      } else if (!same_value(ours[index], theirs[index])) {
        return pair;
      }
    }
  }
  return std::nullopt;
}

}  // namespace rubynode::internal
