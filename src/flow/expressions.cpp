// Which construct a node is, and those that do not branch by nature: calls, assignments and definitions.

#include "flow/planner.hpp"
#include "unparse/forms.hpp"

namespace rubynode::internal::flow {
namespace {

// Whether `defined?` could do more with the node than to look at it, or to read and call.
bool may_branch_or_assign(const NODE& node) {
  switch (node.type) {
    case NODE_NEWLINE:
    case NODE_CALL:
    case NODE_FCALL:
    case NODE_VCALL:
    case NODE_ARRAY:
    case NODE_YIELD:
    case NODE_SUPER:
    case NODE_ZSUPER:
    case NODE_LVAR:
    case NODE_DVAR:
    case NODE_IVAR:
    case NODE_GVAR:
    case NODE_CVAR:
    case NODE_CONST:
    case NODE_COLON2:
    case NODE_COLON3:
    case NODE_NTH_REF:
    case NODE_BACK_REF:
    case NODE_SELF:
    case NODE_LIT:
    case NODE_STR: return false;
    default: return true;
  }
}

}  // namespace

void Planner::expression(NODE* node, Register result) {
  node = unwrap(node);
  if (!node) {
    step(Op::nil, nullptr, result);
  } else if (assembler_.context().doubtful) {
    const Label skip = label();
    require(Op::maybe, nullptr, skip);
    dispatch(node, result);
    start(skip);
  } else {
    dispatch(node, result);
  }
}

void Planner::dispatch(NODE* node, Register result) {
  switch (node->type) {
    case NODE_BLOCK:
      for (const NODE* cell = node; cell; cell = cell->u3.node()) {
        statement(cell->u1.node(), cell->u3.empty() ? result : kNone);
      }
      return;
    case NODE_BEGIN: return statement(node->u2.node(), result);
    // That of a BEGIN block, which shares the program's locals.
    case NODE_SCOPE: return statement(node->u3.node(), result);

    // Where a condition ends in a regexp, Ruby's two parsers differ on whether it is matched against `$_`.
    case NODE_LIT: step(is_regexp(node) ? Op::compute : Op::literal, node, result); return;
    case NODE_NIL:
    case NODE_TRUE:
    case NODE_FALSE:
    case NODE_SELF:
    case NODE_STR: step(Op::literal, node, result); return;
    case NODE_LVAR:
    case NODE_DVAR: step(Op::read, node, result); return;
    case NODE_LASGN:
    case NODE_DASGN:
    case NODE_DASGN_CURR: step(Op::write, node, result, value(node->u2.node())); return;
    case NODE_MASGN: return multiple_assignment(node, result);
    case NODE_MATCH_ASGN: return named_groups(node, result);
    case NODE_OP_ASGN1:
    case NODE_OP_ASGN2:
    case NODE_QOP_ASGN2:
    case NODE_OP_CDECL: return member_assignment(node, result);

    case NODE_CALL:
    case NODE_QCALL:
    case NODE_FCALL:
    case NODE_VCALL:
    case NODE_ATTRASGN:
    case NODE_QATTRASGN:
    case NODE_ZSUPER:
    case NODE_ITER:
    case NODE_BLOCK_PASS: return call(node, result);
    case NODE_LAMBDA: step(Op::closure, node, result); return;
    case NODE_DEFN:
    case NODE_DEFS:
    case NODE_CLASS:
    case NODE_MODULE:
    case NODE_SCLASS: return definition(node, result);
    case NODE_DEFINED: return defined(node, result);

    case NODE_IF: return conditional(node, result);
    case NODE_CASE:
    case NODE_WHEN: return case_when(node, result);
    case NODE_CASE3: return case_in(node, result);
    case NODE_AND:
    case NODE_OR:
    case NODE_OP_ASGN_AND:
    case NODE_OP_ASGN_OR: return logical(node, result);
    case NODE_FLIP2:
    case NODE_FLIP3:
    case NODE_MATCH_PREDICATE: return truth_value(node, result);
    case NODE_MATCH_REQUIRED:
      pattern(node->u2.node(), value(node->u1.node()), assembler_.unwind());
      if (result != kNone) step(Op::nil, node, result);
      return;
    case NODE_WHILE:
    case NODE_UNTIL: return while_loop(node, result);
    case NODE_FOR: return for_loop(node, result);
    case NODE_BREAK: return jump(node, kBreak, result);
    case NODE_NEXT: return jump(node, kNext, result);
    case NODE_REDO: return jump(node, kRedo, result);
    case NODE_RETRY: return jump(node, kRetry, result);
    case NODE_RETURN: return jump(node, kReturn, result);
    case NODE_RESCUE: return rescue(node, result);
    case NODE_ENSURE: return ensure(node, result);
    default: return plain(node, result);
  }
}

// Runs its children one after the other, and then itself.
void Planner::plain(NODE* node, Register result) {
  if (operation(node, result)) return;
  const Index first = size_of(lists_);
  if (node->type == NODE_CDECL) {
    if (const NODE* const path = node->u3.node()) operands(path->u1);
    operands(node->u2);
  } else if (node->type == NODE_MATCH3) {
    operands(node->u2);
    operands(node->u1);
  } else if (node->type == NODE_DREGX_ONCE) {
    const Label skip = label();
    require(Op::maybe, node, skip);
    operands(node->u3);
    start(skip);
  } else {
    for (const Slot slot : node->slots()) operands(slot);
  }
  step_on(first, Op::compute, node, result);
}

bool Planner::operation(NODE* node, Register result) {
  if (!assumptions_.fold) return false;
  if (node->type == NODE_NOT) {
    step(Op::operation, node, result, value(node->u2.node()));
    return true;
  }
  const NODE* const arguments = node->u3.node();
  if (node->type != NODE_CALL) return false;
  if (arguments && (arguments->type != NODE_ARRAY || !arguments->u3.empty())) return false;
  NODE* const argument = arguments ? arguments->u1.node() : nullptr;
  if (is(argument, NODE_KWARGS) || is(argument, NODE_FORWARD_ARGS)) return false;
  const Register left = value(node->u1.node());
  step(Op::operation, node, result, left, argument ? value(argument) : kNone);
  return true;
}

void Planner::call(NODE* outermost, Register result) {
  const bool has_block = outermost->type == NODE_ITER;
  NODE* const block_pass = has_block ? outermost->u3.node() : outermost;
  NODE* const node = block_pass->type == NODE_BLOCK_PASS ? block_pass->u3.node() : block_pass;
  graph_->open = graph_->open || opens_scope(*node) || (has_block && survey_.opens_blocks);
  const bool raises = assumptions_.trust_raise && !survey_.defines_raise && is_raise(*node);
  if (!raises && operation(outermost, result)) return;

  const Index first = size_of(lists_);
  const bool safe = node->type == NODE_QCALL || node->type == NODE_QATTRASGN;
  const Label skip = safe ? label() : kNone;
  const Register receiver = safe ? skip_if_nil(node->u1.node(), skip) : kNone;
  if (!safe) operands(node->u1);
  operands(node->u3);
  if (node != block_pass) operands(block_pass->u2);

  Op op = has_block ? Op::closure : Op::compute;
  if (node->type == NODE_ZSUPER) {
    if (node == outermost) op = Op::bare_super;
    if (node != outermost) list(step(Op::bare_super, node, fresh()));
  }
  const Register called = step_on(first, op, outermost, safe ? fresh_if_wanted(result) : result);
  if (raises) plan({Task::Kind::raise});
  if (safe) end_skip(outermost, skip, Op::both, receiver, called, result);
}

Planner::Register Planner::skip_if_nil(NODE* receiver, Label skip) {
  const Register object = list(value(receiver));
  const Label present = label();
  test(Op::is_nil, receiver, skip, present, object);
  start(present);
  return object;
}

void Planner::end_skip(NODE* node, Label skip, Op op, Register first, Register second, Register result) {
  start(skip);
  if (result == kNone) return;
  const Index choices = size_of(lists_);
  list(first);
  list(second);
  step_on(choices, op, node, result);
}

// `a[k] += 1`, `a.b ||= 1`, `a&.b &&= 1` and `A::B ||= 1`.
void Planner::member_assignment(NODE* node, Register result) {
  const Index first = size_of(lists_);
  const bool safe = node->type == NODE_QOP_ASGN2;
  const Label skip = safe ? label() : kNone;
  const Register receiver = safe ? skip_if_nil(node->u1.node(), skip) : kNone;
  if (!safe) operands(node->type == NODE_OP_CDECL ? node->u1.node()->u1 : node->u1);

  Slot assigned = node->u2;
  Slot operator_name = node->type == NODE_OP_CDECL ? node->u3 : node->u3.node()->u2;
  if (node->type == NODE_OP_ASGN1) {
    operands(node->u3.node()->u2);
    assigned = node->u3.node()->u1;
    operator_name = node->u2;
  }

  const Register outcome = safe ? fresh_if_wanted(result) : result;
  if (operator_name.symbol()) {
    operands(assigned);
    step_on(first, Op::compute, node, outcome);
  } else {
    const bool is_or = operator_name.raw() == 0;
    const Label assign = label();
    const Label done = label();
    const Register current = step_on(first, Op::current, node, fresh());
    test(Op::is_true, node, is_or ? done : assign, is_or ? assign : done, current);
    start(assign);
    operands(assigned);
    const Register stored = step_on(first, Op::compute, node, fresh_if_wanted(result));
    end_skip(node, done, is_or ? Op::either : Op::both, current, stored, outcome);
  }
  if (safe) end_skip(node, skip, Op::both, receiver, outcome, result);
}

// `defined?` runs receivers but not arguments, checks the arguments first, and swallows exceptions. Where
// that could matter, any part of the operand may run, in any order.
void Planner::defined(NODE* node, Register result) {
  std::vector<NODE*> reads;
  bool simple = true;
  for (std::vector<NODE*> pending = {node->u1.node()}; simple && !pending.empty();) {
    NODE* const part = pending.back();
    pending.pop_back();
    if (!part) continue;
    simple = !may_branch_or_assign(*part);
    graph_->open = graph_->open || opens_scope(*part);
    if (part->type == NODE_LVAR || part->type == NODE_DVAR || part->type == NODE_ZSUPER)
      reads.push_back(part);
    for (const Slot slot : {part->u3, part->u2, part->u1}) pending.push_back(slot.node());
  }

  const Index first = size_of(lists_);
  if (simple) {
    for (NODE* const read : reads) list(value(read));
  } else {
    Context inside = assembler_.context();
    inside.doubtful = true;
    const Label again = inside.handler = assembler_.boundary();
    const Label operand = assembler_.boundary(inside);
    const Label done = label();
    start(again);
    test(Op::maybe, node, operand, done);
    start(operand);
    list(value(node->u1.node()));
    go(again);
    start(done);
  }
  step_on(first, Op::compute, node, result);
}

void Planner::definition(NODE* node, Register result) {
  const Index first = size_of(lists_);
  const bool has_path = node->type == NODE_CLASS || node->type == NODE_MODULE;
  operands(has_path ? node->u1.node()->u1 : node->u1);
  if (node->type == NODE_CLASS) operands(node->u3);
  step_on(first, Op::compute, node, result);
  graph_->nested.push_back(node);
}

}  // namespace rubynode::internal::flow
