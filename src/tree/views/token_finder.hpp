#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "tree/document.hpp"
#include "tree/views/assignments.hpp"
#include "tree/views/calls.hpp"
#include "tree/views/control.hpp"
#include "tree/views/definitions.hpp"
#include "tree/views/exceptions.hpp"
#include "tree/views/node_tokens.hpp"
#include "tree/views/patterns.hpp"

namespace rubynode::internal {

// Gives each view its tokens: `tokens.of(clause).keyword` is the range of a `when`. A token is looked up in
// the table beside a child's range, and counts only if it is the one that Ruby's grammar has there.
class TokenFinder {
 public:
  TokenFinder(const Document& document, const TokenTable& table) : document_(document), table_(table) {}

  // Of a node of any type. An `iter` has the tokens of its block, and a `block_pass` has its `&`. A
  // `synthetic` node has none, and an `extension` only those that do not depend on the order of its children.
  [[nodiscard]] NodeTokens of(const NODE& node) const;

  [[nodiscard]] NodeTokens of(When clause) const;
  [[nodiscard]] NodeTokens of(In clause) const;
  [[nodiscard]] NodeTokens of(RescueClause clause) const;
  [[nodiscard]] NodeTokens of(BlockLiteral block) const;
  // Of the parameter that is written there.
  [[nodiscard]] NodeTokens of_parameter(Range range) const;
  // The `*`, `**` or `&` that begins the range.
  [[nodiscard]] TokenRange prefix_of(Range range) const;
  // The `=>`, `&&`, `||`, `and` or `or` after a left operand.
  [[nodiscard]] TokenRange infix_after(Range left) const {
    return after(left, {"=>", "&&", "||", "and", "or"});
  }

  // The ranges of things that have no node of their own. Each is empty if its tokens are not written.

  // `*a`, `**a` or `&a`, given the range of `a`.
  [[nodiscard]] Range with_prefix(Range value) const;
  // The first bare `*` of a list that is part of `rest`.
  [[nodiscard]] Range bare_splat_in(Range rest) const;
  // The `&b` of a call.
  [[nodiscard]] Range block_pass_range(const Call& call) const;
  // What an assignment sets: all that precedes its operator, if it has one.
  [[nodiscard]] Range target_range(const NODE& assignment) const;
  // `offset` is the end of the parameter before it, or else the beginning of their node.
  [[nodiscard]] Range parameter_range(const Parameter& parameter, std::uint32_t offset) const;
  // The name that follows `alias` or, given the end of that name, the second one.
  [[nodiscard]] Range global_name_after(std::uint32_t offset) const;
  // Whether a comma ends a block's parameters, even where the tree does not keep it.
  [[nodiscard]] bool ends_with_comma(const Parameters& parameters) const;

 private:
  using Spellings = std::initializer_list<std::string_view>;

  [[nodiscard]] std::string_view text(const SourceToken* token) const;
  // The token's range, if it has one of those spellings.
  [[nodiscard]] TokenRange spelled(const SourceToken* token, Spellings spellings) const;
  [[nodiscard]] TokenRange first(const NODE& node, Spellings spellings) const;
  [[nodiscard]] TokenRange last(const NODE& node, Spellings spellings) const;
  // The neighbour of a node or token, which may be absent.
  [[nodiscard]] TokenRange after(TokenRange anchor, Spellings spellings) const;
  [[nodiscard]] TokenRange before(TokenRange anchor, Spellings spellings) const;
  // The same at the edge of a body, where there may be any number of `;`.
  [[nodiscard]] TokenRange after_semicolons(TokenRange anchor, Spellings spellings) const;
  [[nodiscard]] TokenRange before_semicolons(TokenRange anchor, Spellings spellings) const;
  [[nodiscard]] TokenRange leading_keyword(const NODE& node) const;
  [[nodiscard]] TokenRange name_token(const SourceToken* token, Symbol name) const;
  [[nodiscard]] TokenRange else_after(TokenRange clause) const;
  [[nodiscard]] TokenRange assignment_operator(const NODE& node) const;

  [[nodiscard]] NodeTokens of_ruby(const NODE& node) const;
  [[nodiscard]] NodeTokens of_extension(const NODE& node) const;
  [[nodiscard]] NodeTokens of_call(const Call& call) const;
  [[nodiscard]] NodeTokens of_keyword_call(const NODE& node) const;
  [[nodiscard]] NodeTokens of_assignment(Assignment assignment) const;
  [[nodiscard]] NodeTokens of_targets(const NODE& masgn) const;
  [[nodiscard]] NodeTokens of_constant(const NODE& node) const;
  [[nodiscard]] NodeTokens of_if(If branch) const;
  [[nodiscard]] NodeTokens of_while(WhileLoop loop) const;
  [[nodiscard]] NodeTokens of_for(ForLoop loop) const;
  [[nodiscard]] NodeTokens of_case(const NODE& node) const;
  [[nodiscard]] NodeTokens of_begin(NODE& node) const;
  [[nodiscard]] NodeTokens of_method(MethodDefinition method) const;
  [[nodiscard]] NodeTokens of_class(ClassDefinition definition) const;
  [[nodiscard]] NodeTokens of_list(const NODE& node) const;
  [[nodiscard]] NodeTokens of_pattern(CollectionPattern pattern) const;
  [[nodiscard]] NodeTokens of_literal(const NODE& node) const;
  [[nodiscard]] NodeTokens of_quoted(const NODE& node, Range opening) const;

  const Document& document_;
  const TokenTable& table_;
};

}  // namespace rubynode::internal
