#pragma once

#include <vector>

#include "tree/node.hpp"

namespace rubynode::internal {

// Copies a tree from the top down. `copy_node(NODE*, bool is_root)` returns a new node to stand in the place
// of one, with any children; those are then copied in the same way.
template <typename CopyNode>
NODE* copy_tree(NODE* root, CopyNode copy_node) {
  NODE* const copy = copy_node(root, true);
  for (std::vector<NODE*> pending = {copy}; !pending.empty();) {
    NODE& parent = *pending.back();
    pending.pop_back();
    for (Slot* const slot : {&parent.u1, &parent.u2, &parent.u3}) {
      if (slot->node()) *slot = pending.emplace_back(copy_node(slot->node(), false));
    }
  }
  return copy;
}

}  // namespace rubynode::internal
