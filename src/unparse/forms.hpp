#pragma once

#include <string_view>

#include "tree/views.hpp"

// Chooses among the spellings of a node. A mark counts only while the node's parts allow that spelling, which
// after an edit they may not.
namespace rubynode::internal {

// `f a`: the call has arguments, and neither brackets nor an operator to hold them.
bool looks_like_command(const Call& call);
// The `b` of a call that is written `a + b`; null for any other call.
NODE* right_operand(const Call& call);
// `-a`, `+a` or `~a`
bool is_unary(const Call& call);
// What stands between a receiver and a name.
inline std::string_view dot_of(const NODE& node, bool safe) {
  if (safe) return "&.";
  return node.has(Mark::colons) ? "::" : ".";
}

// `a if b`
bool is_modifier(If conditional);
// `a while b`, or `begin ... end while b`
bool is_modifier(WhileLoop loop);
// `a rescue b`. The mark is not needed: outside a body, a clause would need a `begin` that the tree lacks.
inline bool is_rescue_modifier(const NODE* node) { return is(node, NODE_RESCUE) && Rescue(node).fallback(); }

// `def f = a`
bool is_endless(const NODE& definition);

}  // namespace rubynode::internal
