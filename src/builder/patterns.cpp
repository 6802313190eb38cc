#include <unordered_set>

#include "builder/builder.hpp"
#include "tree/walk.hpp"

namespace rubynode::internal {

NODE* Builder::pattern(NODE* whole) {
  check_pattern_variables(whole);
  return whole;
}

void Builder::check_pattern_variables(NODE* whole) {
  struct Pending {
    const NODE* pattern;
    bool in_alternative;
  };
  std::unordered_set<Symbol> bound;
  for (std::vector<Pending> pending = {{whole, false}}; !pending.empty();) {
    const auto [part, in_alternative] = pending.back();
    pending.pop_back();
    switch (part->type) {
      case NODE_LASGN:
      case NODE_DASGN:
      case NODE_DASGN_CURR: {
        const Symbol name = part->u1.symbol();
        if (name->text.starts_with('_')) break;
        if (in_alternative) error(Error::capture_in_alternative, part->range, name->text);
        if (!bound.insert(name).second) error(Error::duplicate_pattern_variable, part->range, name->text);
        break;
      }
      case NODE_ARYPTN:
      case NODE_FNDPTN:
      case NODE_HSHPTN:
      case NODE_ALTPTN:
      case NODE_ASPTN:
      case NODE_ARRAY:
      case NODE_SPLAT:
      case NODE_NEWLINE:
        for (const Slot slot : {part->u3, part->u2, part->u1}) {
          if (slot.node()) pending.push_back({slot.node(), in_alternative || part->type == NODE_ALTPTN});
        }
        break;
      default: break;
    }
  }
}

NODE* Builder::match(NodeType type, NODE* subject, NODE* pattern, Range range) {
  if (type == NODE_MATCH_REQUIRED) require(Feature::rightward_pattern, range);
  if (is_any<NODE_ARYPTN, NODE_FNDPTN, NODE_HSHPTN>(pattern) && pattern->has(Mark::bare))
    check_bare_pattern(*pattern);
  return node(type, range, value(subject), pattern);
}

NODE* Builder::guard(NODE* pattern, NODE* test, bool wanted, Range range) {
  return node(NODE_GUARD, range, condition(test), pattern, Slot::of_integer(wanted ? 1 : 0));
}

NODE* Builder::array_pattern(List items, Marks marks, Range range) {
  NODE* const elements = list(items);
  int splats = 0;
  for (const NODE* element : Items(elements)) splats += element->type == NODE_SPLAT ? 1 : 0;
  if (splats > 1) {
    require(Feature::find_pattern, range);
    const NODE* const last = items.tail->u1.node();
    const bool at_both_ends =
        is(elements->u1.node(), NODE_SPLAT) && is(last, NODE_SPLAT) && !last->has(Mark::synthetic);
    if (splats > 2 || !at_both_ends || elements->u2.raw() == 2) error(Error::misplaced_pattern_splat, range);
  }
  return marked(node(splats > 1 ? NODE_FNDPTN : NODE_ARYPTN, range, {}, elements), marks);
}

NODE* Builder::bare_array_pattern(List items, Range range) {
  const bool single = items.head == items.tail && !is(items.head->u1.node(), NODE_SPLAT);
  return single ? items.head->u1.node() : array_pattern(items, Mark::bare, range);
}

List Builder::add_implied_rest(List items, Range comma) { return add(items, synthetic(NODE_SPLAT, comma)); }

NODE* Builder::hash_pattern(List pairs, Marks marks, Range range) {
  std::unordered_set<Symbol> seen;
  for (const NODE* cell = pairs.head; cell; cell = cell->u3.node()->u3.node()) {
    const Symbol key = cell->u1.empty() ? nullptr : cell->u1.node()->u1.symbol();
    if (key && !seen.insert(key).second) error(Error::duplicate_pattern_key, cell->range, key->text);
  }
  return marked(node(NODE_HSHPTN, range, {}, list(pairs)), marks);
}

// A key alone binds the local of its name.
List Builder::pattern_pair(NODE* key, NODE* test) {
  const Word name = {key->u1.symbol(), key->range};
  if (!name.name) {
    error(Error::interpolated_pattern_key, key->range);
  } else if (!test && check_local_name(name)) {
    test = marked(local_target(name), Mark::synthetic);
  }
  return add(add({}, key), test ? test : synthetic(NODE_NIL, key->range));
}

NODE* Builder::with_constant(NODE* constant, NODE* pattern, Marks marks, Range range) {
  pattern->u1 = constant;
  pattern->range = range;
  return marked(pattern, marks);
}

NODE* Builder::pinned_local(Word name, Range range) {
  NODE* const read = identifier(name);
  if (read->type == NODE_VCALL) error(Error::pin_without_local, name.range, name.name->text);
  return node(NODE_PIN, range, read);
}

NODE* Builder::pin(NODE* operand, Range range) {
  const bool is_match_variable = is_any<NODE_NTH_REF, NODE_BACK_REF>(operand);
  return needs(is_match_variable ? Feature::pinned_match_variable : Feature::pinned_expression,
               node(NODE_PIN, range, operand));
}

}  // namespace rubynode::internal
