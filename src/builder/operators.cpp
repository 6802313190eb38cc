#include "builder/builder.hpp"
#include "builder/checks/regexp_syntax.hpp"
#include "builder/names.hpp"
#include "context/reserved_words.hpp"

namespace rubynode::internal {
namespace {}  // namespace

NODE* Builder::binary(NODE* left, Word op, NODE* right) {
  return node(NODE_CALL, left->range + right->range, value(left), op.name, list_of(value(right)));
}

NODE* Builder::unary(Word op, NODE* operand) {
  return node(NODE_CALL, op.range + operand->range, value(operand), op.name);
}

NODE* Builder::regexp_match(NODE* left, Word op, NODE* right) {
  const Range range = left->range + right->range;
  if (is_regexp(left)) {
    NODE* const targets = left->type == NODE_LIT ? named_captures(*left) : nullptr;
    return node(targets ? NODE_MATCH_ASGN : NODE_MATCH2, range, left, value(right), targets);
  }
  return is_regexp(right) ? node(NODE_MATCH3, range, right, value(left)) : binary(left, op, right);
}

NODE* Builder::named_captures(const NODE& regexp) {
  const Literal& source = *regexp.u1.literal();
  List targets = {};
  for (const std::string_view group : named_groups(source)) {
    const Symbol name = document_.symbols.intern(group, source.encoding);
    if (is_local_name(name) && (!is_reserved_word(name->text) || scopes_.find(name))) {
      targets = add(targets, marked(local_target({name, regexp.range}), Mark::synthetic));
    }
  }
  return list(targets);
}

// A chain nests to the right but grows at its end. So that growing costs the same at any length, its first
// node keeps the last in its spare slot, and the ranges between them are put right when the program ends.
NODE* Builder::logical(NodeType type, NODE* left, NODE* right, Marks marks) {
  if (left->type != type) {
    NODE* const first = marked(node(type, left->range + right->range, value(left), right), marks);
    if (right->type == type) {
      first->u3 = right->u3.empty() ? right : std::exchange(right->u3, {});
      logical_chains_.push_back(first);
    }
    return first;
  }
  if (left->u3.empty()) logical_chains_.push_back(left);
  NODE* const last = left->u3.empty() ? left : left->u3.node();
  NODE* const added = marked(node(type, last->u2.node()->range + right->range, last->u2, right), marks);
  last->u2 = added;
  left->u3 = added;
  if (right->type == type) left->u3 = right->u3.empty() ? right : std::exchange(right->u3, {});
  left->range.end = right->range.end;
  return left;
}

void Builder::finish_logical_chains() {
  for (NODE* const first : logical_chains_) {
    const NODE* const last = std::exchange(first->u3, {}).node();
    for (NODE* link = first; last && link != last; link = link->u2.node()) link->range.end = first->range.end;
  }
}

NODE* Builder::not_(NODE* operand, Marks marks, Range range) {
  return marked(node(NODE_NOT, range, {}, operand ? condition(operand) : synthetic(NODE_NIL, range)), marks);
}

NODE* Builder::defined(NODE* operand, Marks marks, Range range) {
  jumps_.forget_all(range.begin);
  return marked(node(NODE_DEFINED, range, operand), marks);
}

NODE* Builder::range(NodeType type, NODE* from, NODE* to, Range range) {
  return node(type, range, value(from), value(to));
}

}  // namespace rubynode::internal
