// Patterns. In their places, `loosest` is `bit_or` where `=>` may not stand, and tighter where `|` may not.

#include "tree/walk.hpp"
#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

bool is_list_pattern(const NODE* node) { return is(node, NODE_ARYPTN) || is(node, NODE_FNDPTN); }

// Whether a pattern at the top can go without its brackets or braces.
bool can_be_bare(const NODE& node, Place place) {
  const NODE* const first_cell = node.u2.node();
  if (!node.has(Mark::bare) || node.u1.node() || !is(first_cell, NODE_ARRAY)) return false;
  const NODE* last = nullptr;
  for (const NODE* const item : Items(first_cell)) last = item;
  if (node.type != NODE_HSHPTN && first_cell->u3.empty() && !is(last, NODE_SPLAT)) return false;
  const bool ends_open =
      !last || last->has(Mark::synthetic) || (last->type == NODE_SPLAT && last->u1.empty());
  return !ends_open || !place.continues_open_end();
}

}  // namespace

void Printer::pattern_match(NODE* node, Place place) {
  expression(node->u1.node(), place.left(Precedence::assignment, Precedence::pattern));
  text(node->type == NODE_MATCH_REQUIRED ? " => " : " in ");
  top_pattern(node->u2.node(), place.right(Precedence::assignment));
}

void Printer::top_pattern(NODE* node, Place place) {
  const NODE* const guard = is(node, NODE_GUARD) ? node : nullptr;
  if (guard) {
    node = guard->u2.node();
    place.next = Precedence::modifier;
  }
  if ((is_list_pattern(node) || is(node, NODE_HSHPTN)) && can_be_bare(*node, place)) {
    open_continuation();
    node->type == NODE_HSHPTN ? pattern_pairs(node, place) : pattern_elements(node, place);
    close_continuation();
  } else {
    visit(&Printer::pattern, node, place);
  }
  if (!guard) return;
  text(guard->u3.raw() == 0 ? " unless " : " if ");
  expression(guard->u1.node(), kExpression);
}

void Printer::pattern(NODE* node, Place place) {
  node = unwrap_statement(node);
  const bool loose = (node->type == NODE_ASPTN && place.loosest >= Precedence::bit_or) ||
                     (node->type == NODE_ALTPTN && place.loosest > Precedence::bit_or);
  if (loose || node->type == NODE_NEWLINE) {
    text("(");
    visit(&Printer::pattern, loose ? node : node->u3.node());
    return text(")");
  }
  switch (node->type) {
    case NODE_ASPTN:
      visit(&Printer::pattern, node->u1.node());
      text(" => ");
      return visit(&Printer::target, node->u2.node());
    case NODE_ALTPTN:
      visit(&Printer::pattern, node->u1.node(), place.left(Precedence::bit_or, Precedence::none));
      text(" | ");
      return visit(&Printer::pattern, node->u2.node(), place.right(above(Precedence::bit_or)));
    case NODE_PIN: return pin(unwrap_statement(node->u1.node()));
    case NODE_ARYPTN:
    case NODE_FNDPTN:
    case NODE_HSHPTN: return bracketed_pattern(node);
    // In brackets, an array would be a pattern and not a value.
    case NODE_ARRAY:
    case NODE_ZARRAY:
      if (!word_list(node)) array(node);
      return;
    case NODE_LASGN:
    case NODE_DASGN:
    case NODE_DASGN_CURR: return target(node, place);
    default: return expression(node, place.right(Precedence::range));
  }
}

void Printer::pin(NODE* value) {
  const bool variable = is(value, NODE_LVAR) || is(value, NODE_DVAR) || is(value, NODE_IVAR) ||
                        is(value, NODE_GVAR) || is(value, NODE_CVAR);
  const bool bare = variable || is(value, NODE_NEWLINE);
  text(bare ? "^" : "^(");
  expression(value, kExpression);
  if (!bare) text(")");
}

void Printer::bracketed_pattern(NODE* node) {
  NODE* const constant = node->u1.node();
  const bool keyed = node->type == NODE_HSHPTN;
  const bool empty = !is(node->u2.node(), NODE_ARRAY);
  std::string_view brackets = keyed && !constant ? "{}" : "[]";
  if (constant) {
    expression(constant, kPrimary);
    if (node->has(Mark::parens)) brackets = "()";
  }
  if (empty) return text(brackets);
  const Cue inside = brackets == "{}" ? Cue::space : Cue::gap;
  open_brackets(brackets.substr(0, 1), inside);
  keyed ? pattern_pairs(node, kArgument) : pattern_elements(node, kArgument);
  close_brackets(brackets.substr(1), inside);
}

void Printer::pattern_elements(NODE* node, Place place) {
  for (const NODE* cell = node->u2.node(); cell; cell = cell->u3.node()) {
    NODE* const item = cell->u1.node();
    const bool first = cell == node->u2.node();
    const bool last = cell->u3.empty();
    if (is(item, NODE_SPLAT) && item->has(Mark::synthetic) && last && !first) {
      text(",");
      return cue(Cue::open_end);
    }
    if (!first) comma(Cue::space);
    if (is(item, NODE_SPLAT)) {
      text("*");
      item->u1.node() ? visit(&Printer::target, item->u1.node()) : cue(Cue::open_end);
    } else {
      visit(&Printer::pattern, item, last ? place : kArgument);
    }
  }
}

void Printer::pattern_pairs(NODE* node, Place place) {
  for (const NODE* cell = node->u2.node(); cell;) {
    if (cell != node->u2.node()) comma(Cue::space);
    NODE* const name = cell->u1.node();
    NODE* const value = cell->u3.node()->u1.node();
    cell = cell->u3.node()->u3.node();
    name ? label(name) : text("**");
    if (!value) {
      cue(Cue::open_end);
    } else if (name && value->has(Mark::synthetic) && value->u1 == name->u1) {
      visit(&Printer::declare, value);
    } else {
      if (name) text(" ");
      visit(&Printer::pattern, value, cell ? kArgument : place);
    }
  }
}

}  // namespace rubynode::internal
