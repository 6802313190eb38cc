#include "builder/builder.hpp"

namespace rubynode::internal {
namespace {

// An empty `else` of `if` or `when` is the same as none.
NODE* unless_empty(NODE* otherwise) {
  return is(otherwise, NODE_NIL) && otherwise->has(Mark::synthetic) ? nullptr : otherwise;
}

Range clause_range(Range keyword, const NODE* test, const NODE* body) {
  return keyword + (body ? body : test)->range;
}

}  // namespace

NODE* Builder::if_(NODE* test, NODE* body, NODE* otherwise, Marks marks, Range range) {
  return marked(node(NODE_IF, range, condition(test), body, otherwise), marks);
}

NODE* Builder::unless(NODE* test, NODE* body, NODE* otherwise, Marks marks, Range range) {
  return if_(test, unless_empty(otherwise), body, marks | Mark::unless, range);
}

List Builder::add_elsif(List clauses, Range keyword, NODE* test, NODE* body) {
  return add_clause(clauses, if_(test, body, nullptr, Mark::elsif, clause_range(keyword, test, body)),
                    &NODE::u3);
}

NODE* Builder::elsif_chain(List clauses, NODE* otherwise) {
  return chain(clauses, unless_empty(otherwise), &NODE::u3);
}

NODE* Builder::clause_body(Range keyword, NODE* body) { return body ? body : synthetic(NODE_NIL, keyword); }

// A `case` without a subject is its first `when`, which in these places would read as part of the outer one.
NODE* Builder::case_where_when_is_ambiguous(NODE* item) {
  NODE* const inner = unwrap(item);
  if (is(inner, NODE_WHEN)) *inner = *node(NODE_CASE, inner->range, {}, document_.arena.make<NODE>(*inner));
  return item;
}

List Builder::add_when_value(List values, NODE* item) {
  return add(values, case_where_when_is_ambiguous(value(item)));
}

List Builder::add_when_splat(List values, Range star, NODE* items) {
  return add(values, node(NODE_WHEN, star + items->range, value(items)));
}

List Builder::add_when(List clauses, Range keyword, List values, NODE* body) {
  return add_clause(clauses, node(NODE_WHEN, clause_range(keyword, values.tail, body), list(values), body),
                    &NODE::u3);
}

NODE* Builder::case_when(NODE* subject, List clauses, NODE* otherwise, Range range) {
  if (subject) case_where_when_is_ambiguous(otherwise);
  NODE* const first = chain(clauses, unless_empty(otherwise), &NODE::u3);
  if (subject) return node(NODE_CASE, range, value(subject), first);
  first->range = range;
  return first;
}

List Builder::add_in(List clauses, Range keyword, NODE* pattern, NODE* body) {
  return add_clause(clauses, node(NODE_IN, clause_range(keyword, pattern, body), pattern, body), &NODE::u3);
}

NODE* Builder::case_in(NODE* subject, List clauses, NODE* otherwise, Range range) {
  check_subject_before_in(*subject);
  return node(NODE_CASE3, range, value(subject), chain(clauses, otherwise, &NODE::u3));
}

}  // namespace rubynode::internal
