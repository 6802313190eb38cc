#pragma once

#include <span>

#include "tree/node.hpp"
#include "unparse/arguments.hpp"

// Which of its spellings a node gets. A mark counts only while the node's slots allow that spelling, which
// after an edit they may not.
namespace rubynode::internal {

// The node inside any `newline` wrappers that are not parentheses.
inline NODE* unwrap_statement(NODE* node) {
  while (is(node, NODE_NEWLINE) && !node->has(Mark::parens)) node = node->u3.node();
  return node;
}

// No body at all, or the `nil` that stands for none.
inline bool is_blank(const NODE* body) {
  return !body || (body->type == NODE_NIL && body->has(Mark::synthetic));
}

// The only statement of a body; null if it has none or several.
NODE* sole_statement(NODE* body);

// Whether a `Call` can be made of the node.
bool is_call(const NODE& node);

// A call of any type, with the `block_pass` and `iter` around it.
struct Call {
  explicit Call(NODE* outermost);

  NODE* node;
  NODE* block = nullptr;
  NODE* block_pass = nullptr;
  NODE* receiver = nullptr;
  // Null for `super` and `yield`.
  Symbol name = nullptr;
  ArgumentList arguments;

  [[nodiscard]] bool passes_nothing() const { return arguments.empty() && !block_pass; }
  // `a[k]`
  [[nodiscard]] bool is_index() const;
  // It has arguments, and neither brackets nor an operator to hold them.
  [[nodiscard]] bool looks_like_command() const;
};

// The right operand of a `call` that can be written `a + b`, or else null.
NODE* right_operand(const NODE& call);
// Whether a `call` is written `-a`, `+a` or `~a`.
bool is_unary(const NODE& call);

// The `match2` of a regexp with interpolation as a condition.
bool is_implicit_match(const NODE& match);

// Any assignment but a `masgn`.
bool is_assignment(const NODE& node);
// The operator call in the value of a variable assignment written `a += b`, or else null.
NODE* compound_operation(const NODE& assignment);
// What stands to the right of an assignment's `=` or `+=`; null for a target.
NODE* assigned_value(const NODE& assignment);

// `a if b`, `a while b` or `a rescue b`.
bool is_modifier(const NODE& node);
// A body with `rescue` or `ensure` clauses.
bool has_clauses(NODE* body);
// The `block` of `undef a, b`.
bool is_undef_list(const NODE& block);

// A method's scope, taken apart.
struct MethodParts {
  explicit MethodParts(const NODE* scope);

  NODE* parameters = nullptr;
  NODE* block_parameter = nullptr;
  // The cells that are left.
  NODE* body = nullptr;
};

// The names that an `args` node finds in the table of its scope. A bare `*` has none.
std::span<const Symbol> required_parameters(const NODE& scope, const NODE& args);
Symbol rest_parameter(const NODE& scope, const NODE& args);

// `def f = a`
bool is_endless(const NODE& definition);

bool is_number(const NODE* node);
bool is_negative_number(const NODE* node);
bool is_symbol(const NODE* node);
bool is_range(const NODE* node);

}  // namespace rubynode::internal
