// The tokens of control structures and definitions.

#include "tree/views/statements.hpp"
#include "tree/views/token_finder.hpp"

namespace rubynode::internal {
namespace {

// The range of the node, if it is written.
TokenRange range_or(const NODE* node, TokenRange otherwise) {
  return is_blank(node) ? otherwise : node->range;
}

template <typename Clause>
Clause last_of(Chain<Clause> clauses) {
  Clause found = *clauses;
  for (const Clause clause : clauses) found = clause;
  return found;
}

}  // namespace

// It looks forwards, because the tree drops an `else` with nothing after it.
TokenRange TokenFinder::else_after(TokenRange clause) const {
  const TokenRange then = after_semicolons(clause, {"then"});
  return after_semicolons(then ? then : clause, {"else"});
}

NodeTokens TokenFinder::of_if(If branch) const {
  const NODE& node = *branch.node();
  const Range condition = branch.condition()->range;
  if (node.has(Mark::modifier)) return {.keyword = before(condition, {"if", "unless"})};
  if (node.has(Mark::ternary)) {
    return {.then_keyword = after(condition, {"?"}),
            .else_keyword = after(range_or(branch.body(), {}), {":"})};
  }
  return {.keyword = leading_keyword(node),
          .then_keyword = after_semicolons(condition, {"then"}),
          .else_keyword = else_after(range_or(branch.body(), condition)),
          .end_keyword = node.has(Mark::elsif) ? std::nullopt : last(node, {"end"})};
}

NodeTokens TokenFinder::of_while(WhileLoop loop) const {
  const NODE& node = *loop.node();
  const Range condition = loop.condition()->range;
  if (!node.has(Mark::modifier)) {
    return {.keyword = leading_keyword(node),
            .do_keyword = after(condition, {"do"}),
            .end_keyword = last(node, {"end"})};
  }
  const TokenRange keyword = before(condition, {"while", "until"});
  if (!loop.runs_body_first()) return {.keyword = keyword};
  return {.keyword = keyword, .opening = first(node, {"begin"}), .closing = before(keyword, {"end"})};
}

NodeTokens TokenFinder::of_for(ForLoop loop) const {
  const Range collection = loop.collection()->range;
  return {.keyword = leading_keyword(*loop.node()),
          .in_keyword = before(collection, {"in"}),
          .do_keyword = after(collection, {"do"}),
          .end_keyword = last(*loop.node(), {"end"})};
}

NodeTokens TokenFinder::of(When clause) const {
  return {.keyword = before(clause.tests().front().node->range, {"when"}),
          .then_keyword = after_semicolons(clause.tests().back().node->range, {"then"})};
}

NodeTokens TokenFinder::of(In clause) const {
  return {.keyword = first(*clause.node(), {"in"}),
          .guard_keyword = clause.guard() ? of(*clause.guard()).keyword : std::nullopt,
          .then_keyword = after_semicolons(clause.guarded_pattern()->range, {"then"})};
}

NodeTokens TokenFinder::of_case(const NODE& node) const {
  TokenRange last_clause;
  if (node.type == NODE_CASE3) {
    const In clause = last_of(CaseMatch(node).clauses());
    last_clause = range_or(clause.body(), clause.guarded_pattern()->range);
  } else {
    const When clause = last_of(Case(node).clauses());
    last_clause = range_or(clause.body(), clause.tests().back().node->range);
  }
  // Without a subject, the node is its own first clause.
  return {.keyword = leading_keyword(node),
          .then_keyword = node.type == NODE_WHEN ? of(When(node)).then_keyword : std::nullopt,
          .else_keyword = else_after(last_clause),
          .end_keyword = last(node, {"end"})};
}

NodeTokens TokenFinder::of(RescueClause clause) const {
  const TokenRange keyword = first(*clause.node(), {"rescue"});
  const TokenRange capture = range_or(clause.capture(), {});
  const TokenRange head =
      capture ? capture : range_or(Fields<NODE_RESBODY>(clause.node()).nd_args(), keyword);
  return {.keyword = keyword,
          .operator_ = before(capture, {"=>"}),
          .then_keyword = after_semicolons(head, {"then"})};
}

NodeTokens TokenFinder::of_begin(NODE& node) const {
  if (node.type == NODE_RESCUE && node.has(Mark::modifier))
    return {.keyword = of(*Rescue(node).clauses()).keyword};
  NodeTokens tokens;
  if (node.type == NODE_BEGIN)
    tokens = {.keyword = leading_keyword(node), .end_keyword = last(node, {"end"})};
  const Begin parts(&node);
  if (!parts.clauses().empty()) tokens.else_keyword = else_after(last_of(parts.clauses()).node()->range);
  if (const NODE* const cleanup = parts.ensure_body()) {
    // The `nil` of an empty clause has the range of its keyword.
    tokens.ensure_keyword =
        is_blank(cleanup) ? first(*cleanup, {"ensure"}) : before_semicolons(cleanup->range, {"ensure"});
  }
  return tokens;
}

NodeTokens TokenFinder::of_method(MethodDefinition method) const {
  const NODE& node = *method.node();
  NodeTokens tokens = {.keyword = leading_keyword(node)};
  if (method.receiver()) tokens.dot = after(method.receiver()->range, {".", "::"});
  if (const TokenRange before_name = method.receiver() ? tokens.dot : tokens.keyword)
    tokens.name = name_token(table_.after(before_name->end), method.name());

  if (node.has(Mark::parens)) {
    tokens.opening = after(tokens.name, {"("});
    const Parameters parameters = method.parameters();
    tokens.closing = last(*parameters.node(), {")"});
    // An `args` node ends where its `&b` begins.
    parameters.each([&](const Parameter& parameter) {
      if (parameter.kind == Parameter::Kind::block) tokens.closing = after(parameter.node->range, {")"});
    });
  }
  if (node.has(Mark::endless)) {
    tokens.operator_ = after(tokens.closing ? tokens.closing : tokens.name, {"="});
  } else {
    tokens.end_keyword = last(node, {"end"});
  }
  return tokens;
}

NodeTokens TokenFinder::of_parameter(Range range) const {
  const SourceToken* const begin = table_.beginning_at(range.begin);
  const SourceToken* const end = table_.ending_at(range.end);
  if (!begin || !end || range.size() == 0) return {};
  if (text(begin) == "(") return {.opening = begin->range, .closing = spelled(end, {")"})};
  const TokenRange sign = spelled(begin, {"*", "**", "&", "..."});
  if (!sign)
    return {.name = begin->range, .operator_ = begin == end ? std::nullopt : after(begin->range, {"="})};
  if (begin == end) return {.operator_ = sign};
  if (text(end) == "nil") return {.keyword = end->range, .operator_ = sign};
  return {.name = end->range, .operator_ = sign};
}

NodeTokens TokenFinder::of_class(ClassDefinition definition) const {
  const NODE* const operand = definition.is_singleton() ? definition.subject() : definition.superclass();
  return {.keyword = leading_keyword(*definition.node()),
          .operator_ = before(range_or(operand, {}), {"<", "<<"}),
          .end_keyword = last(*definition.node(), {"end"})};
}

}  // namespace rubynode::internal
