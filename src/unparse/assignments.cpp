// Assignments and their targets.

#include "tree/walk.hpp"
#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

// What stands before the `=`. In a slot, 0 is `||` and 1 is `&&`.
std::string_view operator_of(const NODE& node) {
  const auto spell = [](Slot slot) -> std::string_view {
    if (slot.symbol()) return slot.symbol()->text;
    return slot.raw() == 0 ? "||" : "&&";
  };
  switch (node.type) {
    case NODE_OP_ASGN_AND: return "&&";
    case NODE_OP_ASGN_OR: return "||";
    case NODE_OP_ASGN1: return spell(node.u2);
    case NODE_OP_ASGN2:
    case NODE_QOP_ASGN2: return spell(node.u3.node()->u2);
    case NODE_OP_CDECL: return spell(node.u3);
    default: {
      const NODE* const operation = compound_operation(node);
      return operation ? operation->u2.symbol()->text : "";
    }
  }
}

bool is_local_assignment(const NODE& node) {
  return node.type == NODE_LASGN || node.type == NODE_DASGN || node.type == NODE_DASGN_CURR;
}

}  // namespace

void Printer::assignment(NODE* node, Place place) {
  NODE* const value = assigned_value(*node);
  if (node->type == NODE_ATTRASGN || node->type == NODE_QATTRASGN) {
    attribute_target(node, ArgumentList(node->u3.node()).without_last(), place);
  } else {
    target(node, place);
  }
  if (!value) return;
  text(" ");
  text(operator_of(*node));
  text("= ");
  assigned(value, place);
}

// `place` is that of the assignment. Only a statement can assign a command, but through any number of `=`.
void Printer::assigned(NODE* value, Place place) {
  const bool commands =
      place.command && (place.loosest <= Precedence::statement || place.in_command_assignment);
  Place inside = place.right(Precedence::assignment).with_commands(commands);
  inside.in_command_assignment = commands;
  value = unwrap_statement(value);
  if (is(value, NODE_SVALUE)) return bare_list(value->u1.node(), place);
  if (!is(value, NODE_RESCUE) || !is_modifier(*value)) return expression(value, inside);

  NODE* const guarded = unwrap_statement(value->u1.node());
  const bool command = commands && guarded && is_call(*guarded) && is_command(Call(guarded), inside);
  expression(guarded, place.left(Precedence::assignment, Precedence::rescue).with_commands(command));
  text(" rescue ");
  expression(value->u2.node()->u2.node(), place.right(Precedence::assignment).with_commands(command));
}

void Printer::multiple_assignment(NODE* node, Place place) {
  node->has(Mark::parens) ? target(node, place) : targets(node, true);
  NODE* value = unwrap_statement(node->u2.node());
  if (!value) return;
  text(" = ");
  if (is_list(value)) return bare_list(value, place);
  if (value->type == NODE_TO_ARY) value = unwrap_statement(value->u1.node());
  if (!is(value, NODE_RESCUE) || !is_modifier(*value)) {
    return expression(value, place.right(Precedence::assignment).with_commands());
  }
  NODE* const guarded = value->u1.node();
  const Place before_rescue = place.left(Precedence::assignment, Precedence::rescue);
  if (is_list(guarded) && guarded->has(Mark::bare)) {
    bare_list(guarded, before_rescue);
  } else {
    expression(guarded, before_rescue);
  }
  text(" rescue ");
  expression(value->u2.node()->u2.node(), place.right(Precedence::assignment));
}

void Printer::target(NODE* node, Place place) {
  node = unwrap(node);
  switch (node->type) {
    case NODE_MASGN:
      text("(");
      targets(node, true);
      return text(")");
    case NODE_ATTRASGN:
    case NODE_QATTRASGN: return attribute_target(node, ArgumentList(node->u3.node()), place);
    case NODE_OP_ASGN1: return attribute_target(node, ArgumentList(node->u3.node()->u2.node()), place);
    case NODE_OP_ASGN2:
    case NODE_QOP_ASGN2: return attribute_target(node, {}, place);
    case NODE_OP_ASGN_AND:
    case NODE_OP_ASGN_OR: return visit(&Printer::target, node->u2.node(), place);
    case NODE_OP_CDECL: return constant_path(node->u1.node(), place);
    case NODE_CDECL: return node->u1.symbol() ? text(node->u1) : constant_path(node->u3.node(), place);
    default:
      text(node->u1);
      if (is_local_assignment(*node)) visit(&Printer::declare, node);
  }
}

// Among parameters, `(a)` takes its argument apart and `(a,)` is an error.
void Printer::nested_parameter(NODE* node, Place place) {
  if (node->type != NODE_MASGN) return target(node, place);
  text("(");
  targets(node, false);
  text(")");
}

void Printer::targets(NODE* masgn, bool comma_after_one) {
  const Method method = comma_after_one ? &Printer::target : &Printer::nested_parameter;
  std::size_t count = 0;
  const auto list = [&](NODE* cells) {
    for (NODE* const item : Items(cells)) {
      if (count++ > 0) text(", ");
      visit(method, item);
    }
  };
  list(masgn->u1.node());
  const NODE* const post = is(masgn->u3.node(), NODE_POSTARG) ? masgn->u3.node() : nullptr;
  const Slot splat = post ? post->u1 : masgn->u3;
  if (splat.empty()) return text(count == 1 && comma_after_one ? "," : "");
  text(count++ > 0 ? ", *" : "*");
  if (splat.node()) visit(method, splat.node());
  if (post) list(post->u2.node());
}

void Printer::attribute_target(NODE* node, const ArgumentList& index, Place place) {
  expression(node->u1.node(), place.receiver());
  if (node->type == NODE_OP_ASGN1 || node->u2.symbol() == names::index_assign) {
    return bracketed_arguments("[]", index, nullptr);
  }
  if (node->type == NODE_QATTRASGN || node->type == NODE_QOP_ASGN2) {
    text("&.");
  } else {
    text(node->has(Mark::colons) ? "::" : ".");
  }
  const Symbol writer = node->u2.symbol();
  text(writer ? writer->text.substr(0, writer->text.size() - 1) : node->u3.node()->u1.symbol()->text);
}

void Printer::constant_path(NODE* node, Place place) {
  NODE* const outer = node->u1.node();
  if (outer) expression(outer, place.receiver());
  if (outer || node->type == NODE_COLON3) text("::");
  text(node->u2);
}

}  // namespace rubynode::internal
