// The tokens of calls, assignments and literals.

#include <algorithm>

#include "tree/views/literals.hpp"
#include "tree/views/statements.hpp"
#include "tree/views/token_finder.hpp"
#include "tree/views/variables.hpp"

namespace rubynode::internal {

NodeTokens TokenFinder::of_call(const Call& call) const {
  const NODE& node = *call.node();
  const NODE* const receiver = call.receiver();
  // The `a + 1` that `a += 1` stores.
  if (receiver && receiver->has(Mark::synthetic)) return {};
  const bool name_leads = !receiver || receiver->range.begin > node.range.begin;
  const SourceToken* next = table_.after(name_leads ? node.range.begin : receiver->range.end);
  if (call.is_index()) return {.opening = spelled(next, {"["}), .closing = last(node, {"]"})};

  NodeTokens tokens = {.dot = spelled(next, {".", "&.", "::"})};
  if (tokens.dot) next = table_.after(tokens.dot->end);
  tokens.name = name_token(next, call.name());
  if (node.has(Mark::parens)) {
    tokens.opening = after(tokens.name ? tokens.name : tokens.dot, {"("});
    if (tokens.opening) tokens.closing = last(node, {")"});
  }
  return tokens;
}

// `super`, `yield`, `defined?`, and also `not` and `!`, which count as operators.
NodeTokens TokenFinder::of_keyword_call(const NODE& node) const {
  NodeTokens tokens;
  TokenRange& word = node.type == NODE_NOT ? tokens.operator_ : tokens.keyword;
  word = node.type == NODE_NOT ? first(node, {"!", "not"}) : leading_keyword(node);
  if (node.has(Mark::parens)) tokens.opening = after(word, {"("});
  if (tokens.opening) tokens.closing = last(node, {")"});
  return tokens;
}

// It works outwards from the body, because an experiment may have moved the call.
NodeTokens TokenFinder::of(BlockLiteral block) const {
  const NODE& node = *block.node();
  const TokenRange closing = last(node, {"}", "end"});
  if (!closing) return {};
  const Range body = is_blank(block.body()) ? *closing : block.body()->range;
  const Parameters parameters = block.parameters();
  NodeTokens tokens = {.closing = closing};
  if (node.type == NODE_LAMBDA) {
    tokens.operator_ = first(node, {"->"});
    tokens.opening = before_semicolons(body, {"{", "do"});
    tokens.parameters_opening = after(tokens.operator_, {"("});
    if (tokens.parameters_opening) tokens.parameters_closing = before(tokens.opening, {")"});
  } else if (parameters.are_empty_brackets() || (parameters.node() && !parameters.are_implicit())) {
    tokens.parameters_closing = before_semicolons(body, {"|"});
    tokens.parameters_opening =
        is(parameters.node(), NODE_PARAMS)
            ? first(*parameters.node(), {"|"})
            : before(parameters.node() ? parameters.node()->range : tokens.parameters_closing, {"|"});
    tokens.opening = before(tokens.parameters_opening, {"{", "do"});
  } else {
    tokens.opening = before_semicolons(body, {"{", "do"});
  }
  return tokens.opening && node.range.contains(*tokens.opening) ? tokens : NodeTokens();
}

TokenRange TokenFinder::assignment_operator(const NODE& node) const {
  const NODE* const value =
      node.type == NODE_MASGN ? MultipleAssignment(node).value() : Assignment(node).value();
  if (!value) return std::nullopt;
  if (node.has(Mark::step)) return last(node, {"++", "--"});
  const SourceToken* const sign = table_.before(value->range.begin);
  const bool assigns = sign && (sign->kind == "'='" || sign->kind == "tOP_ASGN");
  return assigns && node.range.contains(sign->range) ? TokenRange(sign->range) : std::nullopt;
}

NodeTokens TokenFinder::of_assignment(Assignment assignment) const {
  if (assignment.holds_only_names()) return {};
  const Target target = assignment.target();
  NodeTokens tokens = {.operator_ = assignment_operator(*assignment.node())};
  const SourceToken* const end =
      table_.before(tokens.operator_ ? tokens.operator_->begin : assignment.node()->range.end);
  switch (target.kind()) {
    case Target::Kind::variable:
    case Target::Kind::constant: tokens.name = name_token(end, target.name()); break;
    case Target::Kind::attribute:
      tokens.dot = after(target.receiver()->range, {".", "&.", "::"});
      tokens.name = name_token(end, target.writer());
      break;
    case Target::Kind::element:
      tokens.opening = after(target.receiver()->range, {"["});
      tokens.closing = spelled(end, {"]"});
      break;
    case Target::Kind::nested: break;
  }
  return tokens;
}

NodeTokens TokenFinder::of_targets(const NODE& masgn) const {
  const TokenRange sign = assignment_operator(masgn);
  if (!masgn.has(Mark::parens)) return {.operator_ = sign};
  return {.operator_ = sign,
          .opening = first(masgn, {"("}),
          .closing = sign ? before(sign, {")"}) : last(masgn, {")"})};
}

NodeTokens TokenFinder::of_constant(const NODE& node) const {
  const ConstantPath path(node);
  const TokenRange name = name_token(table_.ending_at(node.range.end), path.name());
  return {.dot = path.scope() || path.is_top_level() ? before(name, {"::"}) : std::nullopt, .name = name};
}

NodeTokens TokenFinder::of_list(const NODE& node) const {
  // The arguments of `f([1])` begin with a bracket too, but it is their first item's.
  const ChildNodes children(node);
  const bool leads = std::all_of(children.begin(), children.end(), [&node](const NODE* child) {
    return child->range.begin > node.range.begin;
  });
  const SourceToken* const opening = leads ? table_.beginning_at(node.range.begin) : nullptr;
  const SourceToken* const closing = table_.ending_at(node.range.end);
  NodeTokens tokens;
  if (opening && closing && (node.has(Mark::percent) || text(opening) == "["))
    tokens = {.opening = opening->range, .closing = closing->range};

  if (node.type != NODE_SPLAT && node.type != NODE_ARGSCAT) return tokens;
  const NODE* const list = node.type == NODE_ARGSCAT ? Fields<NODE_ARGSCAT>(node).nd_head() : nullptr;
  const TokenRange previous = list ? after(list->range, {","}) : tokens.opening;
  tokens.operator_ = list || previous ? after(previous, {"*"}) : first(node, {"*"});
  return tokens;
}

NodeTokens TokenFinder::of_pattern(CollectionPattern pattern) const {
  const NODE& node = *pattern.node();
  if (node.has(Mark::bare)) return {};
  return {
      .opening = pattern.constant() ? after(pattern.constant()->range, {"(", "["}) : first(node, {"[", "{"}),
      .closing = last(node, {")", "]", "}"})};
}

NodeTokens TokenFinder::of_literal(const NODE& node) const {
  const Range all = node.range;
  const SourceToken* const token = table_.beginning_at(all.begin);
  if (!token || is_number(&node)) return {};
  if (node.has(Mark::keyword)) return {.keyword = leading_keyword(node)};
  const std::string_view kind = token->kind;
  if (kind == "tLABEL")
    return {.content = Range{all.begin, all.end - 1}, .closing = Range{all.end - 1, all.end}};
  if (text(token) == ":" && kind == "tSYMBEG")
    return {.opening = token->range, .content = Range{all.begin + 1, all.end}};
  if (kind == "tCHAR" && token->range == all)
    return {.opening = Range{all.begin, all.begin + 1}, .content = Range{all.begin + 1, all.end}};
  if (kind == "tSTRING_BEG" || kind == "tXSTRING_BEG" || kind == "tREGEXP_BEG" || kind == "tSYMBEG")
    return of_quoted(node, token->range);
  // A word of `%w[]`, or a name after `alias`.
  return {.content = node.has(Mark::percent) || node.has(Mark::bare) ? TokenRange(all) : std::nullopt};
}

// Strings side by side, as in `"a" "b"`, are one node, and no pair of quotes is its own.
NodeTokens TokenFinder::of_quoted(const NODE& node, Range opening) const {
  const auto& heredocs = document_.heredocs;
  const auto heredoc = std::partition_point(
      heredocs.begin(), heredocs.end(), [&](const Heredoc& one) { return one.opener.begin < opening.begin; });
  if (heredoc != heredocs.end() && heredoc->opener == opening) {
    if (opening != node.range) return {};
    return {.opening = opening, .content = heredoc->body, .closing = heredoc->terminator};
  }
  const auto after_text = [this](std::uint32_t offset) {
    const SourceToken* token = table_.after(offset);
    while (token && token->kind == "tSTRING_CONTENT") token = table_.after(token->range.end);
    return token;
  };
  const SourceToken* next = after_text(opening.end);
  for (const NODE* const part : Interpolated(node).parts()) {
    if (part->type != NODE_EVSTR) continue;
    if (!next || next->range.begin != part->range.begin) return {};
    next = after_text(part->range.end);
  }
  if (!next || next->range.end != node.range.end) return {};
  const Range content = {table_.after(opening.end)->range.begin, next->range.begin};
  return {.opening = opening, .content = content, .closing = next->range};
}

}  // namespace rubynode::internal
