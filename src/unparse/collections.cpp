// Arrays, hashes, and lists without brackets.

#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

// In a long array, numbers and symbols fill their lines. Any other element gets a line of its own.
bool holds_only_atoms(const ArgumentList& elements) {
  bool atoms = true;
  for (const Argument item : elements) atoms = atoms && is(item.value, NODE_LIT);
  return atoms;
}

// The name of a local, a constant or a call that has neither receiver nor arguments.
Symbol bare_name_of(const NODE* node) {
  if (is_local_read(node)) return VariableRead(node).name();
  if (is(node, NODE_CONST)) return ConstantPath(node).name();
  return is_any<NODE_VCALL, NODE_FCALL>(node) && !Call(node).has_arguments() ? Call(node).name() : nullptr;
}

// Whether a pair is printed `a:`. It must be if the name is a keyword, as in `{if:}`.
bool has_implied_value(KeyValue pair) {
  const Symbol name = bare_name_of(pair.value());
  if (!name || !is(pair.key(), NODE_LIT) || LiteralValue(pair.key()).symbol() != name) return false;
  return pair.value()->has(Mark::synthetic) || (!is(pair.value(), NODE_FCALL) && is_ruby_keyword(name->text));
}

}  // namespace

void Printer::array(NODE* node) {
  if (node->has(Mark::percent) && word_list(node)) return;
  const ArgumentList elements(node);
  if (elements.empty()) return text("[]");
  open_brackets("[");
  comma_separated(elements, holds_only_atoms(elements) ? Cue::fill : Cue::space,
                  [&](Argument item, bool /*last*/) { argument(item, kArgument); });
  close_brackets("]");
}

void Printer::bare_list(NODE* list, Place place) {
  const ArgumentList items(list);
  if (items.size() > 1) open_continuation();
  comma_separated(items, Cue::fill, [&](Argument item, bool last) { argument(item, place.item(last)); });
  if (items.size() > 1) close_continuation();
}

void Printer::hash(HashLiteral node) {
  if (node.pairs().empty()) return text("{}");
  open_brackets("{", Cue::space);
  pairs(node.pairs(), kArgument);
  close_brackets("}", Cue::space);
}

void Printer::pairs(Pairs list, Place place) {
  comma_separated(list, place.do_is_taken ? Cue::fill : Cue::space, [&](KeyValue pair, bool last) {
    NODE* const key = pair.key();
    if (!key) {
      text("**");
      if (!pair.value()) return;
    } else if (has_implied_value(pair) && !place.item(last).continues_open_end()) {
      label(Interpolated(key));
      if (observer_) visit(&Printer::implied_value, pair.value());
      return cue(Cue::open_end);
    } else if (key->has(Mark::label) && is_symbol(key)) {
      label(Interpolated(key));
      text(" ");
    } else {
      expression(key, place.item());
      text(" => ");
    }
    expression(pair.value(), place.item(last));
  });
}

}  // namespace rubynode::internal
