// What sets several locals at once: parameters, multiple assignment, named groups and patterns.

#include "flow/planner.hpp"
#include "tree/walk.hpp"
#include "unparse/forms.hpp"

namespace rubynode::internal::flow {
namespace {

// The single targets of a `masgn`, at any depth, in the order in which they are set.
std::vector<NODE*> targets_in(NODE* root) {
  std::vector<NODE*> targets;
  for (std::vector<NODE*> pending = {root}; !pending.empty();) {
    NODE* const node = unwrap(pending.back());
    pending.pop_back();
    if (is(node, NODE_MASGN) || is(node, NODE_ARRAY)) {
      pending.insert(pending.end(), {node->u3.node(), node->u1.node()});
    } else if (is(node, NODE_POSTARG)) {
      pending.insert(pending.end(), {node->u2.node(), node->u1.node()});
    } else if (node) {
      targets.push_back(node);
    }
  }
  return targets;
}

// Taking a nested list apart calls `to_ary`, which may raise.
bool has_nested_targets(const NODE* masgn) {
  const NODE* const rest = masgn->u3.node();
  for (const NODE* list : {masgn->u1.node(), is(rest, NODE_POSTARG) ? rest->u2.node() : nullptr}) {
    for (NODE* const target : Items(list)) {
      if (is(unwrap(target), NODE_MASGN)) return true;
    }
  }
  return false;
}

}  // namespace

void Planner::scope(NODE* node) {
  if (!node) {
    const bool prelude = is(document_.root, NODE_PRELUDE);
    if (NODE* const begin_blocks = prelude ? document_.root->u1.node() : document_.begin_blocks) {
      evaluate(begin_blocks, kNone);
    }
    return statement(prelude ? document_.root->u2.node() : document_.root, kNone);
  }
  switch (node->type) {
    case NODE_DEFN:
    case NODE_DEFS: return method_parameters(node->u3.node());
    case NODE_ITER:
    case NODE_LAMBDA: {
      Context inside = assembler_.context();
      const Label body = inside.exits[kRedo] = label();
      assembler_.place(body, inside);
      start(assembler_.label_like(body));
      NODE* const declared = node->u1.node();
      if (is(declared, NODE_PARAMS)) {
        parameters(declared->u1.node());
      } else if (is(declared, NODE_MASGN) || is_local_target(declared)) {
        for (NODE* const target : targets_in(declared)) parameter(target, target->u1.symbol());
      }
      start(body);
      return statement(node->u2.node(), kNone);
    }
    default: return evaluate(node->u2.node(), kNone);
  }
}

void Planner::method_parameters(NODE* scope) {
  const MethodParts parts(scope);
  if (is(parts.parameters, NODE_ARGS)) {
    NODE* const args = parts.parameters;
    for (const Symbol name : required_parameters(*scope, *args)) parameter(args, name);
    for (NODE* const optional : Items(args->u1.node())) {
      parameter(optional, optional->u1.symbol());
      default_value(optional);
    }
    parameter(args, rest_parameter(*scope, *args));
  } else if (parts.parameters) {
    parameters(parts.parameters->u1.node());
  }
  if (parts.block_parameter) parameter(parts.block_parameter, parts.block_parameter->u1.symbol());
  statement(parts.body, kNone);
}

// Ruby sets the parameters that were given, then runs the defaults, and then takes `(a, b)` apart.
void Planner::parameters(NODE* list) {
  for (NODE* const item : Items(list)) {
    if (item->type == NODE_MASGN) continue;
    parameter(item, item->u1.symbol());
    if (item->u2.node()) default_value(item);
  }
  for (NODE* const item : Items(list)) {
    if (item->type != NODE_MASGN) continue;
    for (NODE* const target : targets_in(item)) step(Op::parameter, target, kNone);
  }
}

// At once, and so ahead of all that is planned.
void Planner::parameter(NODE* node, Symbol name) {
  if (!name) return;
  // Of several that are called `_`, the name means the first.
  if (name->text.starts_with('_') && !underscored_.insert(name).second) return;
  access(Access::Kind::parameter, node, name, assembler_.emit(Op::parameter, node, kNone, kNone));
}

void Planner::default_value(NODE* parameter) {
  const Label given = label();
  const Label missing = label();
  test(Op::is_given, parameter, given, missing);
  start(missing);
  step(Op::default_value, parameter, kNone, value(parameter->u2.node()));
  start(given);
}

// The receivers and indexes, which Ruby evaluates before the values.
void Planner::target_operands(NODE* targets) {
  for (const NODE* const target : targets_in(targets)) {
    if (target->type == NODE_ATTRASGN || target->type == NODE_QATTRASGN) {
      operands(target->u1);
      operands(target->u3);
    } else if (target->type == NODE_CDECL && target->u3.node()) {
      operands(target->u3.node()->u1);
    }
  }
}

// `values` is a list whose items are listed from `first_value` on, or null.
void Planner::assign_targets(NODE* targets, NODE* values, Index first_value) {
  const bool flat = targets->type == NODE_MASGN && !has_nested_targets(targets);
  const NODE* leading = flat ? targets->u1.node() : nullptr;
  bool after_local = false;
  for (NODE* const target : targets_in(targets)) {
    const Register item = leading && values ? lists_[first_value++] : kNone;
    if (leading) leading = leading->u3.node();
    if (values) values = values->u3.node();
    if (is_local_target(target)) {
      plan({after_local ? Task::Kind::next_write : Task::Kind::step, Op::write, target, item, item,
            list(fresh())});
    }
    after_local = flat && is_local_target(target);
  }
}

void Planner::multiple_assignment(NODE* node, Register result) {
  const Index first = size_of(lists_);
  target_operands(node);
  const Index first_value = size_of(lists_);
  NODE* const values = is(node->u2.node(), NODE_ARRAY) ? node->u2.node() : nullptr;
  for (NODE* const item : Items(values)) list(value(item));
  if (!values) operands(node->u2);
  assign_targets(node, values, first_value);
  step_on(first, Op::compute, node, result);
}

// Without a match, each of them becomes nil.
void Planner::named_groups(NODE* node, Register result) {
  const Index first = size_of(lists_);
  operands(node->u2);
  const Register matched = step_on(first, Op::compute, node, result == kNone ? fresh() : result);
  for (NODE* const target : Items(node->u3.node())) {
    step(Op::write, target, kNone, step(Op::part, target, fresh(), matched));
  }
}

// Goes on if it matches. What it has bound by the time that it fails stays bound.
void Planner::pattern(NODE* node, Register subject, Label otherwise) {
  plan({.kind = Task::Kind::pattern, .node = node, .a = subject, .b = otherwise});
}

void Planner::match(NODE* node, Register subject, Label otherwise) {
  node = unwrap(node);
  switch (node->type) {
    case NODE_LASGN:
    case NODE_DASGN:
    case NODE_DASGN_CURR: step(Op::write, node, kNone, subject); return;
    case NODE_GUARD: {
      const Label passed = label();
      const bool wanted = node->u3.raw() != 0;
      pattern(node->u2.node(), subject, otherwise);
      condition(node->u1.node(), wanted ? passed : otherwise, wanted ? otherwise : passed);
      return start(passed);
    }
    case NODE_ASPTN:
      pattern(node->u1.node(), subject, otherwise);
      return pattern(node->u2.node(), subject, otherwise);
    case NODE_ALTPTN: {
      const Label second = label();
      const Label matched = label();
      pattern(node->u1.node(), subject, second);
      go(matched);
      start(second);
      pattern(node->u2.node(), subject, otherwise);
      return start(matched);
    }
    case NODE_ARYPTN:
    case NODE_FNDPTN:
    case NODE_HSHPTN: return match_elements(node, subject, otherwise);
    default:
      require(Op::matches, node, otherwise, value(node->type == NODE_PIN ? node->u1.node() : node), subject);
  }
}

void Planner::match_elements(NODE* node, Register subject, Label otherwise) {
  if (NODE* const constant = node->u1.node()) pattern(constant, subject, otherwise);
  if (node->type != NODE_HSHPTN || node->u2.empty()) require(Op::has_shape, node, otherwise, kNone, subject);
  if (node->type == NODE_FNDPTN) return match_found(node, subject, otherwise);
  if (node->type == NODE_ARYPTN) {
    for (NODE* const element : Items(node->u2.node())) match_part(element, subject, otherwise);
    return;
  }
  for (NODE* pair = node->u2.node(); pair; pair = pair->u3.node()->u3.node()) {
    NODE* const key = pair->u1.node();
    NODE* const element = pair->u3.node()->u1.node();
    require(Op::has_shape, key ? key : node, otherwise, kNone, subject);
    if (key || is_local_target(element)) match_part(element, subject, otherwise);
  }
}

// The middle is tried at each place in turn; the ends are bound once it has matched.
void Planner::match_found(NODE* node, Register subject, Label otherwise) {
  const Label again = label();
  start(again);
  require(Op::maybe, node, otherwise);
  for (NODE* const element : Items(node->u2.node())) {
    if (element->type != NODE_SPLAT) match_part(element, subject, again);
  }
  for (NODE* const element : Items(node->u2.node())) {
    if (element->type == NODE_SPLAT) match_part(element, subject, otherwise);
  }
}

void Planner::match_part(NODE* node, Register whole, Label otherwise) {
  if (is(node, NODE_SPLAT)) node = node->u1.node();
  if (node) pattern(node, step(Op::part, node, fresh(), whole), otherwise);
}

}  // namespace rubynode::internal::flow
