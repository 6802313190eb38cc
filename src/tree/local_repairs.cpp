#include "tree/local_repairs.hpp"

namespace rubynode::internal {
namespace {

NODE* unwritten(NODE* node) {
  node->marks |= Mark::extension | Mark::synthetic;
  return node;
}

NODE* declaration(Document& document, const NODE& use, bool is_in_block, Range range) {
  NODE* const read = unwritten(document.make(is_in_block ? NODE_DVAR : NODE_LVAR, range, use.u1, {}, use.u3));
  return unwritten(document.make(is_in_block ? NODE_DASGN_CURR : NODE_LASGN, range, use.u1, read, use.u3));
}

}  // namespace

void rename_local(NODE& use, Symbol name) {
  use.u1 = name;
  use.marks |= Mark::extension;
}

void add_parentheses(NODE& vcall) {
  vcall.type = NODE_FCALL;
  vcall.marks = Mark::parens | Mark::extension;
}

void declare_in_place(Document& document, NODE& read) {
  NODE* const assignment = declaration(document, read, read.type == NODE_DVAR, read.range);
  // The value of `{a:}` has no text of its own.
  const Marks marks = read.has(Mark::synthetic) ? Mark::synthetic | Mark::extension : Mark::extension;
  read = {NODE_NEWLINE, marks | Mark::parens, read.range, {}, {}, assignment};
}

void declare_before(Document& document, NODE& expression, const NODE* use, bool is_in_block) {
  const Range range = expression.range;
  NODE* const last = document.make(NODE_BLOCK, range, document.arena.make<NODE>(expression));
  NODE* const both =
      document.make(NODE_BLOCK, range, declaration(document, *use, is_in_block, range), {}, last);
  expression = {NODE_NEWLINE, Mark::parens | Mark::extension, range, {}, {}, both};
}

}  // namespace rubynode::internal
