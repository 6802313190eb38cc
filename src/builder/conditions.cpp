#include "builder/builder.hpp"

namespace rubynode::internal {
namespace {

// Whether a condition reaches into the node, or changes it.
bool depends_on_condition(const NODE* node) {
  if (!node) return false;
  switch (node->type) {
    case NODE_AND:
    case NODE_OR:
    case NODE_NEWLINE:
    case NODE_BEGIN:
    case NODE_DOT2:
    case NODE_DOT3:
    case NODE_DREGX:
    case NODE_DREGX_ONCE: return true;
    case NODE_LIT: return node->u1.literal() && node->u1.literal()->kind == Literal::Kind::regexp;
    default: return false;
  }
}

}  // namespace

NODE* Builder::condition(NODE* test) {
  std::vector<NODE*> pending;
  const auto visit = [&](Slot slot) {
    if (depends_on_condition(slot.node())) pending.push_back(slot.node());
  };
  for (visit(value(test)); !pending.empty();) {
    NODE& part = *pending.back();
    pending.pop_back();
    switch (part.type) {
      case NODE_NEWLINE: visit(part.u3); break;
      case NODE_LIT: part.type = NODE_MATCH; break;
      case NODE_DREGX:
      case NODE_DREGX_ONCE:
        part = *node(NODE_MATCH2, part.range, document_.arena.make<NODE>(part),
                     synthetic(NODE_GVAR, part.range, names::last_line));
        break;
      case NODE_DOT2:
      case NODE_DOT3:
        part.type = part.type == NODE_DOT2 ? NODE_FLIP2 : NODE_FLIP3;
        part.u3 = Slot::of_integer(LocalTable::kFirstIndex + scopes_.reserve(nullptr));
        [[fallthrough]];
      default: visit(part.u2); visit(part.u1);
    }
  }
  return test;
}

}  // namespace rubynode::internal
