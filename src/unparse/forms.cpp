#include "unparse/forms.hpp"

#include "base/ascii.hpp"
#include "unparse/precedence.hpp"

namespace rubynode::internal {

bool is_call(const NODE& node) {
  switch (node.type) {
    case NODE_CALL:
    case NODE_QCALL:
    case NODE_FCALL:
    case NODE_SUPER:
    case NODE_ZSUPER:
    case NODE_YIELD:
    case NODE_ITER:
    case NODE_BLOCK_PASS: return true;
    default: return false;
  }
}

bool looks_like_command(const Call& call) {
  if (call.passes_nothing() || call.has(Mark::parens) || call.has(Mark::bare) || call.is_index())
    return false;
  return call.type() != NODE_CALL || call.has(Mark::dotted) || is_word_start(call.name()->text.front());
}

namespace {

// The only argument, if it is one that an operator can take.
NODE* sole_operand(const NODE& call) {
  const NODE* const list = call.u3.node();
  if (!is(list, NODE_ARRAY) || !list->u3.empty()) return nullptr;
  NODE* const operand = list->u1.node();
  return is(operand, NODE_KWARGS) || is(operand, NODE_FORWARD_ARGS) ? nullptr : operand;
}

bool can_be_modifier(const NODE& rescue) {
  const NODE* const clause = rescue.u2.node();
  return rescue.u3.empty() && clause && clause->u1.empty() && clause->u3.empty() && rescue.u1.node() &&
         clause->u2.node();
}

}  // namespace

NODE* right_operand(const NODE& call) {
  if (call.has(Mark::dotted) || binary_precedence(call.u2.symbol()) == Precedence::none) return nullptr;
  NODE* const operand = sole_operand(call);
  // Beside a regexp literal, `=~` is more than a call.
  const bool special = call.u2.symbol() == names::match && (is_regexp(call.u1.node()) || is_regexp(operand));
  return special ? nullptr : operand;
}

bool is_unary(const NODE& call) {
  const Symbol name = call.u2.symbol();
  return (name == names::unary_minus || name == names::unary_plus || name == names::complement) &&
         call.u3.empty() && !call.has(Mark::dotted);
}

bool is_implicit_match(const NODE& match) {
  const NODE* const subject = match.u2.node();
  return is(subject, NODE_GVAR) && subject->has(Mark::synthetic);
}

bool is_assignment(const NODE& node) {
  switch (node.type) {
    case NODE_LASGN:
    case NODE_DASGN:
    case NODE_DASGN_CURR:
    case NODE_GASGN:
    case NODE_IASGN:
    case NODE_CVASGN:
    case NODE_CVDECL:
    case NODE_CDECL:
    case NODE_ATTRASGN:
    case NODE_QATTRASGN:
    case NODE_OP_ASGN_AND:
    case NODE_OP_ASGN_OR:
    case NODE_OP_ASGN1:
    case NODE_OP_ASGN2:
    case NODE_QOP_ASGN2:
    case NODE_OP_CDECL: return true;
    default: return false;
  }
}

NODE* compound_operation(const NODE& assignment) {
  NODE* const call = assignment.u2.node();
  if (!assignment.has(Mark::op_assign) || !is(call, NODE_CALL) || !sole_operand(*call)) return nullptr;
  const NODE* const read = call->u1.node();
  const bool reads_target = read && read->has(Mark::synthetic) && read->u1 == assignment.u1;
  return reads_target && binary_precedence(call->u2.symbol()) > Precedence::comparison ? call : nullptr;
}

NODE* assigned_value(const NODE& assignment) {
  switch (assignment.type) {
    case NODE_ATTRASGN:
    case NODE_QATTRASGN: return ArgumentList(assignment.u3.node()).back().value;
    case NODE_OP_ASGN1: return assignment.u3.node()->u1.node();
    case NODE_OP_ASGN_AND:
    case NODE_OP_ASGN_OR: return unwrap(assignment.u2.node())->u2.node();
    default: {
      const NODE* const operation = compound_operation(assignment);
      return operation ? sole_operand(*operation) : assignment.u2.node();
    }
  }
}

bool is_modifier(const NODE& node) {
  switch (node.type) {
    case NODE_IF:
      return node.has(Mark::modifier) && node.u2.empty() == node.has(Mark::unless) &&
             node.u2.empty() != node.u3.empty();
    case NODE_WHILE:
    case NODE_UNTIL:
      // With a `begin` before it, the modifier would run the body first.
      return node.u3.integer() == 0 || (node.has(Mark::modifier) && node.u2.node() &&
                                        !is(unwrap_statement(node.u2.node()), NODE_BEGIN));
    // Away from a body, clauses would need a `begin` that the tree does not have.
    case NODE_RESCUE: return can_be_modifier(node);
    default: return false;
  }
}

bool is_undef_list(const NODE& block) {
  for (const NODE* cell = &block; cell; cell = cell->u3.node()) {
    if (!is(cell->u1.node(), NODE_UNDEF)) return false;
  }
  return true;
}

MethodParts::MethodParts(const NODE* scope) : body(scope ? scope->u3.node() : nullptr) {
  const auto take = [this](NodeType type) -> NODE* {
    NODE* const first = is(body, NODE_BLOCK) ? body->u1.node() : body;
    if (!is(first, type)) return nullptr;
    body = first == body ? nullptr : body->u3.node();
    return first;
  };
  parameters = take(NODE_ARGS);
  if (!parameters) parameters = take(NODE_PARAMS);
  block_parameter = take(NODE_BLOCK_ARG);
}

std::span<const Symbol> required_parameters(const NODE& scope, const NODE& args) {
  const auto count = static_cast<std::size_t>(args.u3.raw());
  return count == 0 ? std::span<const Symbol>() : scope.u1.table()->names.first(count);
}

Symbol rest_parameter(const NODE& scope, const NODE& args) {
  const std::int64_t index = args.u2.raw() - LocalTable::kFirstIndex;
  return index < 0 ? nullptr : scope.u1.table()->names[static_cast<std::size_t>(index)];
}

bool is_endless(const NODE& definition) {
  if (!definition.has(Mark::endless)) return false;
  const Symbol name = definition.u2.symbol();
  const bool setter = name->text.ends_with('=') && binary_precedence(name) == Precedence::none;
  NODE* const body = MethodParts(definition.u3.node()).body;
  return !setter && sole_statement(body) && !has_clauses(body);
}

bool is_range(const NODE* node) {
  return is(node, NODE_DOT2) || is(node, NODE_DOT3) || is(node, NODE_FLIP2) || is(node, NODE_FLIP3);
}

}  // namespace rubynode::internal
