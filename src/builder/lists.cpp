#include "builder/builder.hpp"
#include "tree/walk.hpp"

namespace rubynode::internal {

// While a list grows, only its first cell's `alen` is right.
List Builder::add(List list, NODE* item, Range range) {
  NODE* const cell = node(NODE_ARRAY, range, item, Slot::of_integer(1));
  return join(list, {cell, cell});
}

List Builder::join(List first, List second) {
  if (!first.head) return second;
  first.tail->u3 = second.head;
  first.head->u2 = Slot::of_integer(first.head->u2.raw() + second.head->u2.raw());
  return {first.head, second.tail};
}

NODE* Builder::list(List list) {
  // After a splat, `head` is no cell and there is no tail.
  if (!list.tail) return list.head;
  std::int64_t length = list.head->u2.raw();
  for (NODE* cell = list.head; cell != list.tail; cell = cell->u3.node()) {
    cell->u2 = Slot::of_integer(length--);
    cell->range.end = list.tail->range.end;
  }
  list.tail->u2 = Slot::of_integer(1);
  return list.head;
}

NODE* Builder::append(NODE* arguments, NODE* item) {
  if (!arguments) return list_of(item);
  if (arguments->type != NODE_ARRAY)
    return node(NODE_ARGSPUSH, arguments->range + item->range, arguments, item);
  NODE* tail = arguments;
  while (tail->u3.node()) tail = tail->u3.node();
  return list(add({arguments, tail}, item));
}

const NODE* Builder::last_argument(const NODE* list) {
  if (is(list, NODE_ARGSPUSH)) return list->u2.node();
  const NODE* last = nullptr;
  for (const NODE* item : Items(is(list, NODE_ARRAY) ? list : nullptr)) last = item;
  return last;
}

List Builder::add_clause(List clauses, NODE* clause, Slot NODE::*link) {
  if (!clauses.head) return {clause, clause};
  clauses.tail->*link = clause;
  return {clauses.head, clause};
}

NODE* Builder::chain(List clauses, NODE* last, Slot NODE::*link) {
  if (!clauses.head) return last;
  const std::uint32_t end = (last ? last : clauses.tail)->range.end;
  for (NODE* clause = clauses.head; clause; clause = (clause->*link).node()) clause->range.end = end;
  clauses.tail->*link = last;
  return clauses.head;
}

}  // namespace rubynode::internal
