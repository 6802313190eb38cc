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

}  // namespace rubynode::internal
