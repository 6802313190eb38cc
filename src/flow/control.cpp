// Conditions, conditionals, loops, jumps and exceptions.

#include "flow/planner.hpp"
#include "tree/views.hpp"
#include "tree/walk.hpp"

namespace rubynode::internal::flow {
namespace {

// The parser nests a chain to the right, and code objects nest it to the left.
std::vector<NODE*> operands_of_chain(NODE* chain) {
  std::vector<NODE*> operands;
  for (std::vector<NODE*> pending = {chain}; !pending.empty();) {
    NODE* const node = pending.back();
    pending.pop_back();
    if (node->type == chain->type) {
      pending.insert(pending.end(), {node->u2.node(), node->u1.node()});
    } else {
      operands.push_back(node);
    }
  }
  return operands;
}

}  // namespace

void Planner::branch_on(NODE* node, Label yes, Label no) {
  node = unwrap(node);
  if (is(node, NODE_AND) || is(node, NODE_OR)) {
    const Label second = label();
    condition(node->u1.node(), node->type == NODE_AND ? second : yes, node->type == NODE_AND ? no : second);
    start(second);
    landmark(node->u2.node());
    condition(node->u2.node(), yes, no);
  } else if (is(node, NODE_FLIP2) || is(node, NODE_FLIP3)) {
    flip_flop(node, yes, no);
  } else if (is(node, NODE_MATCH_PREDICATE)) {
    pattern(node->u2.node(), value(node->u1.node()), no);
    go(yes);
  } else {
    test(Op::is_true, node, yes, no, value(node));
  }
}

void Planner::flip_flop(NODE* node, Label yes, Label no) {
  const Label off = label();
  const Label on = label();
  const auto end = [this](NODE* bound, Label passed, Label failed) {
    // A number is compared with `$.`.
    is(unwrap(bound), NODE_LIT) ? test(Op::maybe, bound, passed, failed) : condition(bound, passed, failed);
  };
  test(Op::maybe, node, on, off);
  start(off);
  end(node->u1.node(), node->type == NODE_FLIP2 ? on : yes, no);
  start(on);
  end(node->u2.node(), yes, yes);
}

void Planner::truth_value(NODE* node, Register result) {
  const Label done = label();
  const Label yes = result == kNone ? done : label();
  const Label no = result == kNone ? done : label();
  const Index first = size_of(lists_);
  condition(node, yes, no);
  if (result != kNone) {
    start(yes);
    list(step(Op::yes, nullptr, fresh()));
    go(done);
    start(no);
    list(step(Op::no, nullptr, fresh()));
  }
  join(first, done, node, result);
}

// `&&`, `||`, and `&&=` and `||=` on a variable.
void Planner::logical(NODE* node, Register result) {
  const bool is_and = node->type == NODE_AND || node->type == NODE_OP_ASGN_AND;
  const bool assigns = node->type == NODE_OP_ASGN_AND || node->type == NODE_OP_ASGN_OR;
  const Label done = label();
  const Index first = size_of(lists_);
  const std::vector<NODE*> links = operands_of_chain(node);
  for (std::size_t index = 1; index < links.size(); ++index) {
    const Label next = label();
    NODE* const left = links[index - 1];
    if (result == kNone) {
      condition(left, is_and ? next : done, is_and ? done : next);
    } else {
      test(Op::is_true, left, is_and ? next : done, is_and ? done : next, list(value(left)));
    }
    start(next);
    landmark(assigns ? links[index]->u2.node() : links[index]);
  }
  evaluate(links.back(), result == kNone ? kNone : list(fresh()));
  start(done);
  if (result != kNone) step_on(first, is_and ? Op::both : Op::either, node, result);
}

// One of the alternatives that `join` ends.
void Planner::arm(NODE* body, Label done, Register result) {
  if (body || result != kNone) statement(body, result == kNone ? kNone : list(fresh()));
  go(done);
}

void Planner::join(Index first, Label done, NODE* node, Register result) {
  start(done);
  if (result != kNone) step_on(first, Op::merge, node, result);
}

void Planner::conditional(NODE* node, Register result) {
  const Label done = label();
  const Index first = size_of(lists_);
  NODE* clause = node;
  for (; is(clause, NODE_IF); clause = unwrap(clause->u3.node())) {
    const Label yes = label();
    const Label no = label();
    if (clause != node) landmark(clause);
    condition(clause->u1.node(), yes, no);
    start(yes);
    arm(clause->u2.node(), done, result);
    start(no);
  }
  arm(clause, done, result);
  join(first, done, node, result);
}

// Goes on if none matches. Without a subject, one of Ruby's parsers evaluates all of a list that has a splat.
void Planner::when_values(NODE* values, Register subject, Label body) {
  bool has_splat = false;
  for (const NODE* const item : Items(values)) has_splat = has_splat || item->type == NODE_WHEN;
  for (NODE* const item : Items(values)) {
    const Label next = label();
    if (has_splat || subject != kNone) {
      test(Op::matches, item, body, next, value(item->type == NODE_WHEN ? item->u1.node() : item), subject);
    } else {
      condition(item, body, next);
    }
    start(next);
  }
}

void Planner::case_when(NODE* node, Register result) {
  const bool has_subject = node->type == NODE_CASE && !node->u1.empty();
  const Register subject = has_subject ? value(node->u1.node()) : kNone;
  const Label done = label();
  const Index first = size_of(lists_);
  NODE* clause = node->type == NODE_CASE ? node->u2.node() : node;
  for (; is(clause, NODE_WHEN); clause = clause->u3.node()) {
    const Label body = label();
    const Label next_clause = label();
    if (clause != node) landmark(clause);
    when_values(clause->u1.node(), subject, body);
    go(next_clause);
    start(body);
    arm(clause->u2.node(), done, result);
    start(next_clause);
  }
  arm(clause, done, result);
  join(first, done, node, result);
}

void Planner::case_in(NODE* node, Register result) {
  const Register subject = value(node->u1.node());
  const Label done = label();
  const Index first = size_of(lists_);
  NODE* clause = node->u2.node();
  for (; is(clause, NODE_IN); clause = clause->u3.node()) {
    const Label next = label();
    landmark(clause);
    pattern(clause->u1.node(), subject, next);
    arm(clause->u2.node(), done, result);
    start(next);
  }
  clause ? arm(clause, done, result) : plan({Task::Kind::raise});
  join(first, done, node, result);
}

// Puts `next` and `body` inside the loop, and gives a further label there.
Label Planner::loop_context(Label done, Label next, Label body) {
  Context inside = assembler_.context();
  inside.exits[kBreak] = done;
  inside.exits[kNext] = next;
  inside.exits[kRedo] = body;
  assembler_.place(next, inside);
  assembler_.place(body, inside);
  return assembler_.label_like(body);
}

void Planner::while_loop(NODE* node, Register result) {
  const Label done = label();
  const Label check = label();
  const Label body = label();
  loop_context(done, check, body);
  const bool body_first = node->u3.raw() == 0;
  if (body_first) {
    start(body);
    statement(node->u2.node(), kNone);
  }
  start(check);
  condition(node->u1.node(), node->type == NODE_WHILE ? body : done, node->type == NODE_WHILE ? done : body);
  if (!body_first) {
    start(body);
    statement(node->u2.node(), kNone);
    go(check);
  }
  start(done);
  if (result != kNone) step(Op::result, node, result);
}

void Planner::for_loop(NODE* node, Register result) {
  const Label done = label();
  const Label check = label();
  const Label body = label();
  const Label assign = loop_context(done, check, body);
  const Register items = value(node->u3.node());
  start(check);
  test(Op::has_more, node, assign, done, items);
  start(assign);
  NODE* const target = node->u1.node();
  if (is_local_target(target)) {
    step(Op::write, target, kNone, step(Op::part, target, fresh(), items));
  } else {
    const Index first = size_of(lists_);
    target_operands(target);
    assign_targets(target, nullptr, kNone);
    step_on(first, Op::unpack, target, kNone);
    tasks_.back().a = items;
  }
  start(body);
  statement(node->u2.node(), kNone);
  go(check);
  start(done);
  if (result != kNone) step(Op::result, node, result);
}

void Planner::jump(NODE* node, Exit exit, Register result) {
  const Index first = size_of(lists_);
  operands(node->u1);
  step_on(first, Op::jump, node, result);
  plan({.kind = Task::Kind::jump, .a = exit});
}

void Planner::rescue(NODE* node, Register result) {
  Context guarded = assembler_.context();
  Context handling = guarded;
  const Label handler = guarded.handler = assembler_.boundary();
  const Label body = handling.exits[kRetry] = assembler_.boundary(guarded);
  const Label done = label();
  const Index first = size_of(lists_);

  start(body);
  if (NODE* const otherwise = node->u3.node()) {
    statement(node->u1.node(), kNone);
    start(label());
    arm(otherwise, done, result);
  } else {
    arm(node->u1.node(), done, result);
  }

  start(handler);
  for (NODE* clause = node->u2.node(); clause; clause = clause->u1.node()) {
    const Label caught = assembler_.label(handling);
    const Label next_clause = clause->u1.empty() ? assembler_.unwind() : label();
    const ArgumentList classes(clause->u3.node());
    if (classes.empty()) test(Op::rescues, clause, caught, next_clause);
    classes.each([&](Argument item, std::size_t index) {
      const Label next = index + 1 == classes.size() ? next_clause : label();
      test(item.splat ? Op::rescues_any : Op::rescues, clause, caught, next, value(item.value));
      if (next != next_clause) start(next);
    });
    start(caught);
    arm(clause->u2.node(), done, result);
    if (!clause->u1.empty()) start(next_clause);
  }
  join(first, done, node, result);
}

// The clause is in the graph once, since each of its locals can have only one number.
void Planner::ensure(NODE* node, Register result) {
  Context guarded = assembler_.context();
  const Label clause = guarded.handler = assembler_.boundary();
  guarded.exits.fill(clause);
  const Label done = label();
  start(assembler_.boundary(guarded));
  statement(node->u1.node(), result);
  start(clause);
  statement(node->u3.node(), kNone);
  plan({.kind = Task::Kind::resume, .a = clause, .b = done});
  start(done);
}

}  // namespace rubynode::internal::flow
