// Unary, binary and logical operators, and ranges.

#include <algorithm>

#include "tree/walk.hpp"
#include "unparse/printer.hpp"

namespace rubynode::internal {

void Printer::binary(NODE* left, Symbol name, NODE* right, Place place) {
  const Precedence own = binary_precedence(name);
  const bool leans_right = own == Precedence::power;
  const bool leans_left = !leans_right && own != Precedence::equality;
  expression(left, place.left(leans_left ? own : above(own), own));
  text(" ");
  text(name);
  text(" ");
  expression(right, place.right(leans_right ? own : above(own)));
}

void Printer::unary(NODE* node, Place place) {
  const Symbol name = node->u2.symbol();
  text(name->text.substr(0, 1));
  place = place.right(name == names::unary_minus ? Precedence::unary_minus : Precedence::unary);
  NODE* const operand = node->u1.node();
  if (name != names::complement && sign_needs_space(*node) && fits(*unwrap_statement(operand), place))
    text(" ");
  expression(operand, place);
}

// The tree nests a chain to the right whatever its operators are, so the operands are printed in a row.
void Printer::logical_chain(NODE* node, Place place) {
  const NodeType type = node->type;
  const auto operand_place = [place](Precedence tightest_neighbour, Precedence next) {
    return place.left(above(tightest_neighbour), next)
        .with_commands(tightest_neighbour == Precedence::logical);
  };
  cue(Cue::open_group);
  Precedence before = Precedence::logical;
  NODE* link = node;
  for (; is(link, type); link = unwrap_statement(link->u2.node())) {
    const Precedence own = link_precedence(*link);
    Place here = operand_place(std::max(before, own), own);
    // `and` and `or` rank alike, so `a or b and c` needs no parentheses.
    if (link == node && own == Precedence::logical) here.loosest = own;
    // A chain on the left would become part of this one.
    if (is(unwrap_statement(link->u1.node()), type)) here = kPrimary;
    expression(link->u1.node(), here);
    if (own == Precedence::logical) {
      text(type == NODE_AND ? " and" : " or");
    } else {
      text(type == NODE_AND ? " &&" : " ||");
    }
    if (link == node) cue(Cue::indent);
    cue(Cue::space);
    before = own;
  }
  expression(link, operand_place(before, place.next));
  cue(Cue::dedent);
  cue(Cue::close_group);
}

void Printer::negation(NODE* node, Place place) {
  NODE* const operand = node->u2.node();
  if (!node->has(Mark::keyword)) {
    Place inside = place.right(Precedence::unary);
    // `! f a` is no operand, so it cannot stand everywhere that a command can.
    const bool before_command = operand && is_call(*operand);
    inside = inside.with_commands(before_command && place.command && place.loosest <= Precedence::negation);
    text(opening_of(operand, inside) == Opening::tilde ? "! " : "!");
    return expression(operand, inside);
  }
  const Place after_word = place.right(Precedence::negation).with_commands();
  if (!node->has(Mark::parens) && place.loosest <= Precedence::negation &&
      can_follow_word(opening_of(operand, after_word))) {
    text("not ");
    return expression(operand, after_word);
  }
  text("not(");
  if (!is_blank(operand)) expression(operand, place.enclosed());
  text(")");
}

void Printer::defined(NODE* node, Place place) {
  const Place after_word = place.right(Precedence::assignment);
  if (!node->has(Mark::parens) && place.loosest < Precedence::primary &&
      place.next < Precedence::assignment && can_follow_word(opening_of(node->u1.node(), after_word))) {
    text("defined? ");
    return expression(node->u1.node(), after_word);
  }
  text("defined?(");
  expression(node->u1.node(), place.enclosed());
  text(")");
}

void Printer::range(NODE* node, Place place) {
  NODE* const first = node->u1.node();
  NODE* const last = node->u2.node();
  if (first || !last) expression(first, place.left(above(Precedence::range), Precedence::range));
  text(node->type == NODE_DOT2 || node->type == NODE_FLIP2 ? ".." : "...");
  last ? expression(last, place.right(above(Precedence::range))) : cue(Cue::open_end);
}

void Printer::regexp_match(NODE* node, Place place) {
  NODE* const regexp = node->u1.node();
  NODE* const subject = node->u2.node();
  if (is_implicit_match(*node)) return expression(regexp, place);
  if (node->type == NODE_MATCH3) return binary(subject, names::match, regexp, place);
  binary(regexp, names::match, subject, place);
  for (NODE* const group : Items(node->u3.node())) visit(&Printer::declare, group);
}

}  // namespace rubynode::internal
