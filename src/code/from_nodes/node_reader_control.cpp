// The objects of conditionals, loops, `begin` and patterns.

#include <algorithm>
#include <utility>

#include "code/from_nodes/node_reader.hpp"
#include "tree/walk.hpp"
#include "unparse/forms.hpp"

namespace rubynode::internal::code {

void NodeReader::fill_if(Object& object, const NODE& node) {
  const bool lone = node.has(Mark::modifier) || node.has(Mark::ternary);
  add(object, field::If::condition, node.u1);
  add(object, field::If::true_, body(node.u2.node(), lone));
  add(object, field::If::false_, optional_body(node.u3, lone));
}

void NodeReader::fill_logical(Object& chain, const NODE& first_link) {
  if (origin_.reading() == Reading::modelled) {
    add(chain, field::And::left, first_link.u1);
    return add(chain, field::And::right, first_link.u2);
  }
  const auto join = [&](Object* left, Object* right, Marks marks) {
    if (!left) return right;
    const Range range = {left->written.range.begin, right->written.range.end};
    Object& link = range == chain.written.range ? chain : make(chain.kind, range);
    link.marks = marks;
    add(link, field::And::left, left);
    add(link, field::And::right, right);
    return &link;
  };
  // `&&` binds more tightly than `and`, so each run of `&&` is one operand of the words.
  Object* words = nullptr;
  Object* signs = object(first_link.u1.node());
  for (const NODE* link = &first_link; is(link, first_link.type); link = link->u2.node()) {
    NODE* const rest = link->u2.node();
    if (link->has(Mark::keyword)) words = join(words, std::exchange(signs, nullptr), Mark::keyword);
    signs = join(signs, object(rest->type == link->type ? rest->u1.node() : rest), {});
  }
  join(words, signs, Mark::keyword);
}

void NodeReader::fill_while(Object& object, const NODE& node) {
  if (node.type != NODE_ITER) add(object, field::While::condition, node.u1);
  add(object, field::While::body,
      body(node.u2.node(), node.has(Mark::modifier) && !object.flag(field::While::is_do_while)));
}

void NodeReader::add_clause(Object& holder, int slot, Object& clause, std::string_view keyword) {
  Range& range = clause.written.range;
  range.end = range.begin + length_of(keyword);
  for (int part = 0; part < kSlots; ++part) {
    for (const Object* const child : clause.list(part))
      range.end = std::max(range.end, child->written.range.end);
  }
  if (const std::uint32_t next = origin_.next_token(range.end, ",;"); origin_.has_at(next, "then"))
    range.end = next + length_of("then");
  add(holder, slot, &clause);
}

void NodeReader::fill_case(Object& object, NODE& node) {
  NODE* next = node.type == NODE_WHEN ? &node : node.u2.node();
  if (next != &node) add(object, field::Case::subject, node.u1);
  for (; is(next, NODE_WHEN); next = next->u3.node()) {
    Object& clause = make(Kind::When, {origin_.previous("when", next->u1.node()->range.begin), 0}, next);
    for (NODE* const value : Items(next->u1.node())) {
      add(clause, field::When::values,
          is(value, NODE_WHEN) ? prefixed(Kind::Splat, "*", this->object(value->u1.node()), 0)
                               : this->object(value));
    }
    add(clause, field::When::body, body(next->u2.node()));
    add_clause(object, field::Case::clauses, clause, "when");
  }
  add(object, field::Case::else_body, optional_body(next));
}

void NodeReader::fill_case_match(Object& object, const NODE& node) {
  add(object, field::CaseMatch::subject, node.u1);
  NODE* next = node.u2.node();
  for (; is(next, NODE_IN); next = next->u3.node()) {
    Object& clause = make(Kind::In, next->range, next);
    const NODE* const guard = is(next->u1.node(), NODE_GUARD) ? next->u1.node() : nullptr;
    add(clause, field::In::pattern, guard ? guard->u2 : next->u1);
    if (guard) add(clause, field::In::guard, guard->u1);
    clause.put_flag(field::In::is_unless, guard && guard->u3.raw() == 0);
    add(clause, field::In::body, body(next->u2.node()));
    add_clause(object, field::CaseMatch::clauses, clause, "in");
  }
  add(object, field::CaseMatch::else_body, optional_body(next));
}

void NodeReader::add_rescue(Object& begin, NODE* node) {
  Object& clause = make(Kind::Rescue, node->range, node);
  add_arguments(clause, field::Rescue::classes, ArgumentList(node->u3.node()), node->range.begin);
  NODE* statements = node->u2.node();
  NODE* const first = is(statements, NODE_BLOCK) ? statements->u1.node() : statements;
  if (first && first->has(Mark::captured)) {
    add(clause, field::Rescue::write, target(first, true));
    statements = first == statements ? nullptr : statements->u3.node();
  }
  add(clause, field::Rescue::body, body(statements));
  add_clause(begin, field::Begin::clauses, clause, "rescue");
}

void NodeReader::fill_begin(Object& object, NODE* node) {
  if (node->type == NODE_BEGIN) node = node->u2.node();
  if (is(node, NODE_ENSURE)) {
    add(object, field::Begin::ensure_body, body(node->u3.node()));
    node = node->u1.node();
  }
  if (is(node, NODE_RESCUE) && !node->has(Mark::modifier)) {
    for (NODE* clause = node->u2.node(); clause; clause = clause->u1.node()) add_rescue(object, clause);
    add(object, field::Begin::else_body,
        node->has(Mark::empty_else) ? body(nullptr) : optional_body(node->u3));
    node = node->u1.node();
  }
  add(object, field::Begin::body, body(node));
}

void NodeReader::fill_array_pattern(Object& object, const NODE& node) {
  add(object, field::ArrayPattern::constant, node.u1);
  for (NODE* const item : Items(node.u2.node())) {
    if (!is(item, NODE_SPLAT)) {
      add(object, field::ArrayPattern::items, Slot(item));
      continue;
    }
    Object& rest = make(Kind::Splat, item->range, item);
    rest.marks = item->marks;
    add(rest, field::Splat::value, item->u1);
    add(object, field::ArrayPattern::items, bound(&rest, rest.has(Mark::synthetic)));
  }
}

}  // namespace rubynode::internal::code
