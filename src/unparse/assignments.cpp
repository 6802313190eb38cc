// Assignments and their targets.

#include "unparse/printer.hpp"

namespace rubynode::internal {

void Printer::assignment(Assignment node, Place place) {
  target(node.target(), place);
  NODE* const value = node.value();
  if (!value) return;
  const Symbol operator_name = node.operator_name();
  text(" ", operator_name ? operator_name->text : "", "= ");
  assigned_value(value, place);
}

// `place` is that of the assignment. The value may be a command only if the assignment is a statement, or
// the value of one: `a = b = f c`.
void Printer::assigned_value(NODE* value, Place place) {
  const bool commands =
      place.command && (place.loosest <= Precedence::statement || place.in_command_assignment);
  Place inside = place.right(Precedence::assignment).with_commands(commands);
  inside.in_command_assignment = commands;
  value = unwrap_statement(value);
  if (is(value, NODE_SVALUE)) return bare_list(ValueWrapper(value).value(), place);
  if (!is_rescue_modifier(value)) return expression(value, inside);

  NODE* const guarded = unwrap_statement(Rescue(value).body());
  const bool command = commands && Call::matches(guarded) && is_command(Call(guarded), inside);
  expression(guarded, place.left(Precedence::assignment, Precedence::rescue).with_commands(command));
  text(" rescue ");
  expression(Rescue(value).fallback(), place.right(Precedence::assignment).with_commands(command));
}

void Printer::multiple_assignment(MultipleAssignment node, Place place) {
  node.has(Mark::parens) ? target(Target(node.node()), place) : targets(node);
  NODE* value = unwrap_statement(node.value());
  if (!value) return;
  text(" = ");
  if (is_list(value)) return bare_list(value, place);
  if (value->type == NODE_TO_ARY) value = unwrap_statement(ValueWrapper(value).value());
  if (!is_rescue_modifier(value))
    return expression(value, place.right(Precedence::assignment).with_commands());

  NODE* const guarded = Rescue(value).body();
  const Place before_rescue = place.left(Precedence::assignment, Precedence::rescue);
  is_list(guarded) && guarded->has(Mark::bare) ? bare_list(guarded, before_rescue)
                                               : expression(guarded, before_rescue);
  text(" rescue ");
  expression(Rescue(value).fallback(), place.right(Precedence::assignment));
}

void Printer::target_node(NODE* node, Place place) { target(Target(node), place); }

void Printer::target(Target node, Place place) {
  switch (node.kind()) {
    case Target::Kind::variable:
      text(node.name());
      if (node.is_local()) visit(&Printer::declare, node.node());
      return;
    case Target::Kind::constant:
      return node.name() ? text(node.name()) : constant_path(ConstantPath(node.path()), place);
    case Target::Kind::attribute:
      expression(node.receiver(), place.receiver());
      return text(dot_of(*node.node(), node.is_safe()), node.attribute());
    case Target::Kind::element:
      expression(node.receiver(), place.receiver());
      return bracketed_arguments("[]", node.index(), nullptr);
    case Target::Kind::nested:
      text("(");
      targets(MultipleAssignment(node.node()));
      return text(")");
  }
}

void Printer::targets(MultipleAssignment node) {
  std::string_view separator;
  node.each_target([&](Argument item) {
    text(std::exchange(separator, ", "), item.splat ? "*" : "");
    if (item.value) visit(&Printer::target_node, item.value);
  });
  if (node.has_lone_target()) text(",");
}

void Printer::constant_path(ConstantPath node, Place place) {
  if (node.scope()) expression(node.scope(), place.receiver());
  if (node.scope() || node.is_top_level()) text("::");
  text(node.name());
}

}  // namespace rubynode::internal
