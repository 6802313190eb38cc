#pragma once

#include <span>

#include "tree/node.hpp"
#include "tree/views.hpp"

// Which of its spellings a node gets. A mark counts only while the node's slots allow that spelling, which
// after an edit they may not.
namespace rubynode::internal {

// Whether a `Call` can be made of the node.
bool is_call(const NODE& node);

// It has arguments, and neither brackets nor an operator to hold them.
bool looks_like_command(const Call& call);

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

bool is_range(const NODE* node);

}  // namespace rubynode::internal
