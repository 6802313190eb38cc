// The objects of conditionals, loops, `begin` and patterns.

#include <algorithm>
#include <utility>

#include "code/from_nodes/node_reader.hpp"

namespace rubynode::internal::code {

void NodeReader::fill_if(Object& object, If branch) {
  const bool takes_one = branch.has(Mark::modifier) || branch.has(Mark::ternary);
  add(object, field::If::condition, branch.condition());
  add(object, field::If::true_, body(branch.if_true(), takes_one));
  add(object, field::If::false_, optional_body(branch.if_false(), takes_one));
}

void NodeReader::fill_logical(Object& chain, LogicalChain first_link) {
  if (origin_.reading() == Reading::modelled) {
    add(chain, field::And::left, first_link.left());
    return add(chain, field::And::right, first_link.right());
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
  Object* signs = object(first_link.left());
  for (const NODE* link = first_link.node(); link; link = LogicalChain(link).next_link()) {
    const NODE* const next = LogicalChain(link).next_link();
    if (link->has(Mark::keyword)) words = join(words, std::exchange(signs, nullptr), Mark::keyword);
    signs = join(signs, object(next ? LogicalChain(next).left() : LogicalChain(link).right()), {});
  }
  join(words, signs, Mark::keyword);
}

void NodeReader::fill_while(Object& object, const NODE& node) {
  if (node.type == NODE_ITER) return add(object, field::While::body, body(BlockLiteral(node).body()));
  const WhileLoop loop(node);
  add(object, field::While::condition, loop.condition());
  add(object, field::While::body, body(loop.body(), loop.has(Mark::modifier) && !loop.runs_body_first()));
}

// The range of a clause's NODE includes all later clauses. Its object ends with its own last part.
void NodeReader::add_clause(Object& holder, int slot, Object& clause, const NodeTokens& own) {
  Range& range = clause.written.range;
  range = own.keyword.value_or(Range{0, 0});
  if (own.then_keyword) range.end = own.then_keyword->end;
  for (int part = 0; own.keyword && part < kSlots; ++part) {
    for (const Object* const child : clause.list(part))
      range.end = std::max(range.end, child->written.range.end);
  }
  add(holder, slot, &clause);
}

void NodeReader::fill_case(Object& object, Case choice) {
  add(object, field::Case::subject, choice.subject());
  for (const When clause : choice.clauses()) {
    Object& made = make(Kind::When, {0, 0}, clause.node());
    for (const WhenTest test : clause.tests()) {
      Object* const value = this->object(test.value);
      add(made, field::When::values, test.splat ? prefixed(Kind::Splat, test.node->range, value) : value);
    }
    add(made, field::When::body, body(clause.body()));
    add_clause(object, field::Case::clauses, made, tokens().of(clause));
  }
  add(object, field::Case::else_body, optional_body(choice.else_body()));
}

void NodeReader::fill_case_match(Object& object, CaseMatch choice) {
  add(object, field::CaseMatch::subject, choice.subject());
  for (const In clause : choice.clauses()) {
    Object& made = make(Kind::In, {0, 0}, clause.node());
    add(made, field::In::pattern, clause.pattern());
    if (clause.guard()) add(made, field::In::guard, Guard(clause.guard()).condition());
    made.put_flag(field::In::is_unless, clause.guard() && Guard(clause.guard()).is_unless());
    add(made, field::In::body, body(clause.body()));
    add_clause(object, field::CaseMatch::clauses, made, tokens().of(clause));
  }
  add(object, field::CaseMatch::else_body, optional_body(choice.else_body()));
}

void NodeReader::fill_begin(Object& object, const Begin& parts) {
  add(object, field::Begin::body, body(parts.body()));
  for (const RescueClause clause : parts.clauses()) {
    Object& made = make(Kind::Rescue, {0, 0}, clause.node());
    add_arguments(made, field::Rescue::classes, clause.classes(), clause.node()->range);
    if (clause.capture()) add(made, field::Rescue::write, target(Assignment(clause.capture()).target()));
    add(made, field::Rescue::body, body(clause.body()));
    add_clause(object, field::Begin::clauses, made, tokens().of(clause));
  }
  add(object, field::Begin::else_body,
      parts.has_empty_else() ? body(nullptr) : optional_body(parts.else_body()));
  add(object, field::Begin::ensure_body, optional_body(parts.ensure_body()));
}

void NodeReader::fill_array_pattern(Object& object, CollectionPattern pattern) {
  add(object, field::ArrayPattern::constant, pattern.constant());
  for (const PatternElement element : pattern.elements()) {
    Object* item = this->object(element.value);
    if (element.splat) {
      item = in_context(prefixed(Kind::Splat, element.node->range, item), element.node->has(Mark::synthetic));
      item->node = element.node;
      item->marks = element.node->marks;
    }
    add(object, field::ArrayPattern::items, item);
  }
}

}  // namespace rubynode::internal::code
