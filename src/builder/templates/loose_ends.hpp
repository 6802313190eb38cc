#pragma once

#include <vector>

#include "tree/node.hpp"

namespace rubynode::internal {

// All in a piece of code whose meaning depends on where that code stands.
struct LooseEnds {
  // A node that reads or sets a local, or a call that a local of its name would replace.
  struct Use {
    NODE* node;
    Symbol name;
    bool is_in_block;
    // One of the code's blocks has this local as its own, for want of an outer one.
    bool is_blocks_own;
  };

  std::vector<Use> uses;
  // Each `break`, `next`, `redo`, `retry`, `return`, `yield` and `super` that leads out of the code.
  std::vector<const NODE*> exits;
  // Their state is among the method's locals.
  std::vector<NODE*> flip_flops;
};

// The code may still be growing, or be null.
LooseEnds loose_ends_of(NODE* code);

// The parts of a parameter, a parameter list or a list of targets that hold no others, in order.
std::vector<NODE*> leaves_of_parameters(NODE* parameters);

// Of a local's read or assignment, or of a call.
inline Symbol name_used_by(const NODE& node) {
  return (is_any<NODE_VCALL, NODE_FCALL>(&node) ? node.u2 : node.u1).symbol();
}

// A block or a lambda. `END { }` has no locals of its own.
inline bool is_block_scope(const NODE* node) {
  return is(node, NODE_LAMBDA) || (is(node, NODE_ITER) && !is(node->u3.node(), NODE_POSTEXE));
}

// Until the program ends, the first node of a chain of `&&` keeps the last in its third slot.
inline bool has_chain_link(const NODE& node) { return is_any<NODE_AND, NODE_OR>(&node); }

}  // namespace rubynode::internal
