// Unary, binary and logical operators, and ranges.

#include <algorithm>

#include "unparse/printer.hpp"

namespace rubynode::internal {

void Printer::operator_or_call(const Call& node, Place place) {
  if (NODE* const right = right_operand(node)) return binary(node.receiver(), node.name(), right, place);
  is_unary(node) ? unary(node, place) : call(node, place);
}

void Printer::binary(NODE* left, Symbol name, NODE* right, Place place) {
  const Precedence own = binary_precedence(name);
  const bool groups_right = own == Precedence::power;
  const bool groups_left = !groups_right && own != Precedence::equality;
  expression(left, place.left(groups_left ? own : above(own), own));
  text(" ", name, " ");
  expression(right, place.right(groups_right ? own : above(own)));
}

void Printer::unary(const Call& call, Place place) {
  const Symbol name = call.name();
  text(name->text.substr(0, 1));
  place = place.right(name == names::unary_minus ? Precedence::unary_minus : Precedence::unary);
  NODE* const operand = call.receiver();
  if (name != names::complement && sign_needs_space(call) && fits(*unwrap_statement(operand), place))
    text(" ");
  expression(operand, place);
}

// One chain may mix `&&` with `and`, so each operand's place depends on the operators on both its sides.
void Printer::logical_chain(LogicalChain chain, Place place) {
  const auto operand_place = [place](Precedence tightest_neighbour, Precedence next) {
    return place.left(above(tightest_neighbour), next)
        .with_commands(tightest_neighbour == Precedence::logical);
  };
  const std::string_view word = chain.is_and() ? " and" : " or";
  const std::string_view sign = chain.is_and() ? " &&" : " ||";
  cue(Cue::open_group);
  Precedence before = Precedence::logical;
  for (NODE* node = chain.node(); node; node = LogicalChain(node).next_link()) {
    const LogicalChain link(node);
    const bool first = node == chain.node();
    const Precedence own = link_precedence(*node);
    Place here = operand_place(std::max(before, own), own);
    // `and` and `or` have one precedence, so `a or b and c` needs no parentheses.
    if (first && own == Precedence::logical) here.loosest = own;
    // Without parentheses, a chain on the left would read back as part of this one.
    if (is(unwrap_statement(link.left()), chain.type())) here = kPrimary;
    expression(link.left(), here);
    text(own == Precedence::logical ? word : sign);
    if (first) cue(Cue::indent);
    cue(Cue::space);
    before = own;
    if (!link.next_link()) expression(link.right(), operand_place(own, place.next));
  }
  close_continuation();
}

void Printer::negation(PrefixOperator node, Place place) {
  NODE* const operand = node.operand();
  if (!node.has(Mark::keyword)) {
    // `! f a` is no operand, so it cannot stand everywhere that a command can.
    const bool command = Call::matches(operand) && place.command && place.loosest <= Precedence::negation;
    const Place inside = place.right(Precedence::unary).with_commands(command);
    text(opening_of(operand, inside) == Opening::tilde ? "! " : "!");
    return expression(operand, inside);
  }
  const Place after_word = place.right(Precedence::negation).with_commands();
  if (!node.has(Mark::parens) && place.loosest <= Precedence::negation &&
      can_follow_word(opening_of(operand, after_word))) {
    text("not ");
    return expression(operand, after_word);
  }
  text("not(");
  if (!is_blank(operand)) expression(operand, place.enclosed());
  text(")");
}

void Printer::defined(PrefixOperator node, Place place) {
  const Place after_word = place.right(Precedence::assignment);
  if (!node.has(Mark::parens) && place.loosest < Precedence::primary && place.next < Precedence::assignment &&
      can_follow_word(opening_of(node.operand(), after_word))) {
    text("defined? ");
    return expression(node.operand(), after_word);
  }
  text("defined?(");
  expression(node.operand(), place.enclosed());
  text(")");
}

void Printer::range(RangeOperator node, Place place) {
  if (node.left() || !node.right())
    expression(node.left(), place.left(above(Precedence::range), Precedence::range));
  text(node.is_exclusive() ? "..." : "..");
  node.right() ? expression(node.right(), place.right(above(Precedence::range))) : cue(Cue::open_end);
}

void Printer::regexp_match(RegexpMatch node, Place place) {
  if (node.is_implicit()) return expression(node.regexp(), place);
  binary(node.left(), names::match, node.right(), place);
  for (NODE* const group : node.named_groups()) visit(&Printer::declare, group);
}

}  // namespace rubynode::internal
