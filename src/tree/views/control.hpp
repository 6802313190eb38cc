#pragma once

#include <vector>

#include "tree/views/statements.hpp"

namespace rubynode::internal {

// `if`, `unless`, `elsif`, `a ? b : c` and the modifiers. The tree swaps the branches of `unless`.
class If : public View<NODE_IF> {
 public:
  using View::View;

  [[nodiscard]] NODE* condition() const { return node_->u1.node(); }
  [[nodiscard]] NODE* if_true() const { return node_->u2.node(); }
  [[nodiscard]] NODE* if_false() const { return node_->u3.node(); }

  // The branches in the order of the text.
  [[nodiscard]] NODE* body() const { return has(Mark::unless) ? if_false() : if_true(); }
  [[nodiscard]] NODE* else_body() const { return has(Mark::unless) ? if_true() : if_false(); }
};

// A value after `when`.
using WhenTest = MaybeSplat<NODE_WHEN>;

class When : public View<NODE_WHEN> {
 public:
  using View::View;

  [[nodiscard]] ItemsAs<WhenTest> tests() const { return ItemsAs<WhenTest>(node_->u1.node()); }
  [[nodiscard]] NODE* body() const { return node_->u2.node(); }
  // The next clause, or the `else` body.
  [[nodiscard]] NODE* next() const { return node_->u3.node(); }
};

// `case` with `when` clauses. Without a subject, the first `when` usually stands for the whole.
class Case : public View<NODE_CASE, NODE_WHEN> {
 public:
  using View::View;

  [[nodiscard]] NODE* subject() const { return type() == NODE_CASE ? node_->u1.node() : nullptr; }
  [[nodiscard]] Chain<When> clauses() const {
    return Chain<When>(type() == NODE_CASE ? node_->u2.node() : node_);
  }
  [[nodiscard]] NODE* else_body() const { return clauses().after_last(); }
};

// `while` and `until`, and their modifiers.
class WhileLoop : public View<NODE_WHILE, NODE_UNTIL> {
 public:
  using View::View;

  [[nodiscard]] bool is_until() const { return type() == NODE_UNTIL; }
  [[nodiscard]] NODE* condition() const { return node_->u1.node(); }
  [[nodiscard]] NODE* body() const { return node_->u2.node(); }
  // `begin ... end while a`. The body is then what stands between `begin` and `end`.
  [[nodiscard]] bool runs_body_first() const { return node_->u3.integer() == 0; }
};

// `for target in collection`
class ForLoop : public View<NODE_FOR> {
 public:
  using View::View;

  [[nodiscard]] NODE* target() const { return node_->u1.node(); }
  [[nodiscard]] NODE* collection() const { return node_->u3.node(); }
  [[nodiscard]] NODE* body() const { return node_->u2.node(); }
};

// `return`, `break`, `next`, `redo` or `retry`.
class Jump : public View<NODE_RETURN, NODE_BREAK, NODE_NEXT, NODE_REDO, NODE_RETRY> {
 public:
  using View::View;

  // The one node that holds all that follows the keyword.
  [[nodiscard]] NODE* value() const { return node_->u1.node(); }
  // Two for `return 1, 2`, and one for `return [1, 2]`.
  [[nodiscard]] ArgumentList values() const {
    if (!value()) return {};
    if (value()->type == NODE_SVALUE) return ArgumentList(value()->u1.node());
    const bool several = is_list(value()) && value()->has(Mark::bare) && ArgumentList(value()).size() > 1;
    return several ? ArgumentList(value()) : ArgumentList::of(value());
  }
};

// `a && b && c` or `a or b or c`. The parser nests a chain to the right, although Ruby groups it to the left.
class LogicalChain : public View<NODE_AND, NODE_OR> {
 public:
  using View::View;

  [[nodiscard]] bool is_and() const { return type() == NODE_AND; }
  [[nodiscard]] NODE* left() const { return node_->u1.node(); }
  [[nodiscard]] NODE* right() const { return node_->u2.node(); }
  // The right side, if it continues this chain.
  [[nodiscard]] NODE* next_link() const {
    NODE* const link = unwrap_statement(right());
    return is(link, type()) ? link : nullptr;
  }

  // In order, whichever way the chain nests: code objects nest it to the left.
  [[nodiscard]] std::vector<NODE*> operands() const {
    std::vector<NODE*> operands;
    for (std::vector<NODE*> pending = {node_}; !pending.empty();) {
      NODE* const node = pending.back();
      pending.pop_back();
      if (is(node, type())) {
        pending.insert(pending.end(), {node->u2.node(), node->u1.node()});
      } else {
        operands.push_back(node);
      }
    }
    return operands;
  }
};

// `!a`, `not a` or `defined? a`.
class PrefixOperator : public View<NODE_NOT, NODE_DEFINED> {
 public:
  using View::View;

  [[nodiscard]] NODE* operand() const { return (type() == NODE_NOT ? node_->u2 : node_->u1).node(); }
};

}  // namespace rubynode::internal
