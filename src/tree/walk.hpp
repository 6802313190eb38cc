#pragma once

#include <vector>

#include "tree/node.hpp"
#include "tree/views/statements.hpp"

// Trees can be as deep as their source is long (`a + a + ...`), so nothing that walks them may recurse.
namespace rubynode::internal {

// Calls `visit(node)` for `root` and all below it, list cells included: parents first, then slot by slot.
template <typename Visit>
void walk(NODE* root, Visit visit) {
  std::vector<NODE*> pending;
  for (NODE* node = root; node;) {
    visit(*node);
    // The first child needs no turn on the stack.
    NODE* next = node->u3.node();
    const auto put_before = [&](NODE* child) {
      if (!child) return;
      if (next) pending.push_back(next);
      next = child;
    };
    put_before(node->u2.node());
    put_before(node->u1.node());
    if (!next && !pending.empty()) {
      next = pending.back();
      pending.pop_back();
    }
    node = next;
  }
}

// Calls `visit(node, name)` for each name in the slots of `root` and all below it.
template <typename Visit>
void walk_names(NODE* root, Visit visit) {
  walk(root, [&visit](const NODE& node) {
    for (const Slot slot : node.slots()) {
      if (const Symbol name = slot.symbol()) visit(node, name);
    }
  });
}

}  // namespace rubynode::internal
