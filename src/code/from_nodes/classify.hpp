#pragma once

#include "code/model/object.hpp"

namespace rubynode::internal::code {

// Gives an object the class, name, flags and value of its `node`, which is an expression or a pattern. Throws
// std::invalid_argument for a node that is neither.
void classify(Object& object);

// The call inside any `iter` and `block_pass`.
inline NODE* inner_call(NODE* node) {
  while (is(node, NODE_ITER) || is(node, NODE_BLOCK_PASS)) node = unwrap(node->u3.node());
  return node;
}

}  // namespace rubynode::internal::code
