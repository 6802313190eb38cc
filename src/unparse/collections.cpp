// Arrays, hashes, and lists without brackets.

#include "tree/walk.hpp"
#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

// Numbers and symbols read best side by side; anything else gets a line of its own.
bool holds_only_atoms(const ArgumentList& elements) {
  bool atoms = true;
  elements.each([&](Argument item, std::size_t) { atoms = atoms && is(item.value, NODE_LIT); });
  return atoms;
}

// Whether a pair is written `a:`. A name such as `if` can be read in no other way.
bool has_implied_value(const NODE& key, const NODE* value) {
  if (!value || key.type != NODE_LIT || !key.u1.symbol()) return false;
  const bool variable = value->type == NODE_LVAR || value->type == NODE_DVAR || value->type == NODE_CONST;
  const bool method = value->type == NODE_VCALL || (value->type == NODE_FCALL && value->u3.empty());
  if (!(variable && value->u1 == key.u1) && !(method && value->u2 == key.u1)) return false;
  return value->has(Mark::synthetic) || (value->type != NODE_FCALL && is_ruby_keyword(key.u1.symbol()->text));
}

}  // namespace

void Printer::comma(Cue after) {
  text(",");
  cue(after);
}

void Printer::array(NODE* node) {
  if (node->has(Mark::percent) && word_list(node)) return;
  const ArgumentList elements(node);
  if (elements.empty()) return text("[]");
  const Cue between = holds_only_atoms(elements) ? Cue::fill : Cue::space;
  open_brackets("[");
  elements.each([&](Argument item, std::size_t index) {
    if (index > 0) comma(between);
    argument(item, kArgument);
  });
  close_brackets("]");
}

void Printer::bare_list(NODE* list, Place place) {
  const ArgumentList items(list);
  const bool continued = items.size() > 1;
  if (continued) open_continuation();
  items.each([&](Argument item, std::size_t index) {
    if (index > 0) comma(Cue::fill);
    argument(item,
             place.left(Precedence::assignment, index + 1 == items.size() ? place.next : Precedence::none));
  });
  if (continued) close_continuation();
}

void Printer::hash(NODE* node) {
  if (!node->u1.node()) return text("{}");
  open_brackets("{", Cue::space);
  pairs(node->u1.node(), kArgument);
  close_brackets("}", Cue::space);
}

void Printer::pairs(NODE* list, Place place) {
  const Place inner_place = place.left(Precedence::assignment, Precedence::none);
  for (const NODE* cell = list; cell;) {
    if (cell != list) comma(place.do_is_taken ? Cue::fill : Cue::space);
    NODE* const name = cell->u1.node();
    NODE* const value = cell->u3.node()->u1.node();
    cell = cell->u3.node()->u3.node();
    const Place value_place = cell ? inner_place : place.right(Precedence::assignment);
    if (!name) {
      text("**");
      if (!value) continue;
    } else if (has_implied_value(*name, value) && !value_place.continues_open_end()) {
      label(name);
      cue(Cue::open_end);
      continue;
    } else if (name->has(Mark::label) && is_symbol(name)) {
      label(name);
      text(" ");
    } else {
      expression(name, inner_place);
      text(" => ");
    }
    expression(value, value_place);
  }
}

}  // namespace rubynode::internal
