#pragma once

#include "tree/views/assignments.hpp"
#include "tree/views/statements.hpp"

namespace rubynode::internal {

// `rescue A, B => e` and its body. The tree makes `e = $!` the first statement of that body.
class RescueClause : public View<NODE_RESBODY> {
 public:
  using View::View;

  [[nodiscard]] ArgumentList classes() const { return ArgumentList(node_->u3.node()); }
  // The `e = $!`, for `Assignment`.
  [[nodiscard]] NODE* capture() const {
    NODE* const first = unwrap_statement(first_statement(capture_and_body()));
    return first && first->has(Mark::captured) ? first : nullptr;
  }
  [[nodiscard]] NODE* body() const {
    return capture() ? after_first_statement(capture_and_body()) : capture_and_body();
  }
  // All that runs when the clause matches.
  [[nodiscard]] NODE* capture_and_body() const { return node_->u2.node(); }
  [[nodiscard]] NODE* next() const { return node_->u1.node(); }
};

// A body with its `rescue` and `else` clauses, or `a rescue b`.
class Rescue : public View<NODE_RESCUE> {
 public:
  using View::View;

  [[nodiscard]] NODE* body() const { return node_->u1.node(); }
  [[nodiscard]] Chain<RescueClause> clauses() const { return Chain<RescueClause>(node_->u2.node()); }
  [[nodiscard]] NODE* else_body() const { return node_->u3.node(); }

  // The `b`, if the node has the shape of `a rescue b`, however it was written.
  [[nodiscard]] NODE* fallback() const {
    const NODE* const clause = node_->u2.node();
    const bool simple = body() && node_->u3.empty() && clause && clause->u1.empty() && clause->u3.empty();
    return simple ? clause->u2.node() : nullptr;
  }
  [[nodiscard]] bool is_modifier() const { return has(Mark::modifier) && fallback(); }
};

// A body, with any `rescue` clauses, and its `ensure` clause.
class Ensure : public View<NODE_ENSURE> {
 public:
  using View::View;

  [[nodiscard]] NODE* body() const { return node_->u1.node(); }
  [[nodiscard]] NODE* ensure_body() const { return node_->u3.node(); }
};

// A body and its clauses, side by side as they are written. The tree nests them: `ensure` holds `rescue`,
// which holds the statements.
class Begin {
 public:
  // Of a `begin`, `rescue` or `ensure` node.
  explicit Begin(NODE* node) : Begin(of_body(is(node, NODE_BEGIN) ? node->u2.node() : node)) {}

  // Of the body of a method, a class or a `do` block, which may have clauses without a `begin`.
  static Begin of_body(NODE* body) {
    Begin parts;
    if (NODE* const only = sole_statement(body); is(only, NODE_ENSURE)) {
      parts.ensure_ = only;
      body = Ensure(only).body();
    }
    if (NODE* const only = sole_statement(body); is(only, NODE_RESCUE) && !Rescue(only).is_modifier()) {
      parts.rescue_ = only;
      body = Rescue(only).body();
    }
    parts.body_ = body;
    return parts;
  }

  // The statements before the first clause.
  [[nodiscard]] NODE* body() const { return body_; }
  [[nodiscard]] Chain<RescueClause> clauses() const {
    return Chain<RescueClause>(rescue_ ? rescue_->u2.node() : nullptr);
  }
  [[nodiscard]] NODE* else_body() const { return rescue_ ? Rescue(rescue_).else_body() : nullptr; }
  // An `else` with nothing after it, which only a mark records.
  [[nodiscard]] bool has_empty_else() const { return rescue_ && rescue_->has(Mark::empty_else); }
  [[nodiscard]] NODE* ensure_body() const { return ensure_ ? Ensure(ensure_).ensure_body() : nullptr; }

  // The `rescue` and `ensure` nodes, where the body has those clauses.
  [[nodiscard]] NODE* rescue_node() const { return rescue_; }
  [[nodiscard]] NODE* ensure_node() const { return ensure_; }

 private:
  Begin() = default;

  NODE* body_ = nullptr;
  NODE* rescue_ = nullptr;
  NODE* ensure_ = nullptr;
};

// Whether a body has `rescue` or `ensure` clauses.
inline bool has_clauses(NODE* body) {
  const Begin parts = Begin::of_body(body);
  return parts.rescue_node() || parts.ensure_node();
}

}  // namespace rubynode::internal
