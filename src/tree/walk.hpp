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
