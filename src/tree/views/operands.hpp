#pragma once

#include "tree/node.hpp"

namespace rubynode::internal {

// Calls `visit(Slot)` for each node, name or value that a node of any type holds. A table of locals is none
// of these.
template <typename Visit>
void each_operand(const NODE& node, Visit visit) {
  for (const Slot slot : node.slots()) {
    if (!slot.empty() && !slot.table()) visit(slot);
  }
}

}  // namespace rubynode::internal
