#include "builder/builder.hpp"
#include "tree/walk.hpp"

namespace rubynode::internal {
namespace {

// Adds the parts whose values the node's can be. False if the node itself can have one.
bool add_outcomes(const NODE& node, std::vector<NODE*>& outcomes) {
  switch (node.type) {
    case NODE_BEGIN: outcomes.push_back(node.u2.node()); return true;
    case NODE_IF: outcomes.insert(outcomes.end(), {node.u3.node(), node.u2.node()}); return true;
    case NODE_RESCUE:
      outcomes.insert(outcomes.end(), {node.u3.empty() ? node.u2.node() : node.u3.node(), node.u1.node()});
      return !node.has(Mark::modifier);
    case NODE_RESBODY:
      if (!node.u1.empty()) outcomes.push_back(node.u1.node());
      outcomes.push_back(node.u2.node());
      return true;
    default: return false;
  }
}

bool is_jump(const NODE* node) {
  return is(node, NODE_RETURN) || is(node, NODE_BREAK) || is(node, NODE_NEXT) || is(node, NODE_REDO) ||
         is(node, NODE_RETRY) || is(node, NODE_MATCH_REQUIRED);
}

// The first jump, if every way through the node ends in one.
const NODE* find_void(NODE* root) {
  const NODE* first = nullptr;
  std::vector<NODE*> outcomes = {root};
  while (!outcomes.empty()) {
    NODE* node = last_statement(outcomes.back());
    outcomes.pop_back();
    if (is(node, NODE_ENSURE)) {
      NODE* const cleanup = last_statement(node->u3.node());
      NODE* const body = node->u1.node();
      outcomes.push_back(is_jump(cleanup) ? cleanup : is(body, NODE_RESCUE) ? body->u1.node() : body);
    } else if (is_jump(node)) {
      if (!first) first = node;
    } else if (!node || !add_outcomes(*node, outcomes)) {
      return nullptr;
    }
  }
  return first;
}

}  // namespace

NODE* Builder::value(NODE* node) {
  // Parentheses and conditionals are common enough to be worth a look before the full search.
  const NODE* inner = unwrap(node);
  if (is(inner, NODE_IF)) inner = unwrap(inner->u2.node());
  if (is_jump(inner) || is(inner, NODE_BEGIN) || is(inner, NODE_BLOCK) || is(inner, NODE_IF)) [[unlikely]] {
    if (const NODE* jump = find_void(node)) error(Error::void_value, jump->range);
  }
  return node;
}

}  // namespace rubynode::internal
