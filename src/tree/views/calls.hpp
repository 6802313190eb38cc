#pragma once

#include "tree/views/lists.hpp"
#include "tree/views/parameters.hpp"

namespace rubynode::internal {

// A call of any type. The tree wraps a call in a `block_pass` for its `&b` and in an `iter` for its block;
// a Call is made from the outermost of these. `END { }` counts as a call with a block, and `a.b = 1` as a
// call whose last argument is the value.
class Call {
 public:
  explicit Call(const NODE* outermost) : node_(const_cast<NODE*>(outermost)) {
    if (node_->type == NODE_ITER) block_ = peel();
    if (node_->type == NODE_BLOCK_PASS) block_pass_ = peel();
  }
  explicit Call(const NODE& outermost) : Call(&outermost) {}

  // The types that are written as a call with its arguments. A Call can also be made of a `vcall`, an
  // `attrasgn` or a `qattrasgn`.
  static bool matches(const NODE* node) {
    return is_any<NODE_CALL, NODE_QCALL, NODE_FCALL, NODE_SUPER, NODE_ZSUPER, NODE_YIELD, NODE_ITER,
                  NODE_BLOCK_PASS>(node);
  }

  // The call inside its wrappers.
  [[nodiscard]] NODE* node() const { return node_; }
  [[nodiscard]] NodeType type() const { return node_->type; }
  [[nodiscard]] bool has(Mark mark) const { return node_->has(mark); }

  [[nodiscard]] NODE* receiver() const { return type() == NODE_YIELD ? nullptr : node_->u1.node(); }
  // Null for `super`, `yield` and `END`.
  [[nodiscard]] Symbol name() const { return node_->u2.symbol(); }
  // `a&.b`
  [[nodiscard]] bool is_safe() const { return is_any<NODE_QCALL, NODE_QATTRASGN>(node_); }
  // `a[k]`
  [[nodiscard]] bool is_index() const {
    return name() == names::index && type() == NODE_CALL && !has(Mark::dotted);
  }

  // The one node that holds all the arguments. For `yield a` it is the value itself.
  [[nodiscard]] NODE* arguments_node() const { return (type() == NODE_YIELD ? node_->u1 : node_->u3).node(); }
  [[nodiscard]] bool has_arguments() const { return yields_one_value() || is_list(arguments_node()); }
  [[nodiscard]] ArgumentList arguments() const {
    return yields_one_value() ? ArgumentList::of(arguments_node()) : ArgumentList(arguments_node());
  }
  // The only argument, if an operator could take it: not a splat, keywords or `...`.
  [[nodiscard]] NODE* sole_operand() const {
    const NODE* const list = node_->u3.node();
    NODE* const operand = is(list, NODE_ARRAY) && Items(list).has_one() ? Items(list).front() : nullptr;
    return is_any<NODE_KWARGS, NODE_FORWARD_ARGS>(operand) ? nullptr : operand;
  }

  // The `iter`, for a `BlockLiteral`.
  [[nodiscard]] NODE* block() const { return block_; }
  // The `block_pass`, and the `b` of its `&b`, which a bare `&` lacks.
  [[nodiscard]] NODE* block_pass() const { return block_pass_; }
  [[nodiscard]] NODE* block_argument() const { return block_pass_ ? block_pass_->u2.node() : nullptr; }

  [[nodiscard]] bool passes_nothing() const { return !has_arguments() && !block_pass_; }

 private:
  NODE* peel() {
    NODE* const wrapper = node_;
    node_ = unwrap(wrapper->u3.node());
    return wrapper;
  }
  [[nodiscard]] bool yields_one_value() const {
    return type() == NODE_YIELD && node_->u1.node() && node_->u3.raw() == 0;
  }

  NODE* node_;
  NODE* block_ = nullptr;
  NODE* block_pass_ = nullptr;
};

// A block or a lambda.
class BlockLiteral : public View<NODE_ITER, NODE_LAMBDA> {
 public:
  using View::View;

  [[nodiscard]] Parameters parameters() const { return Parameters::of_block(*node_); }
  [[nodiscard]] NODE* body() const { return node_->u2.node(); }
  // The call that a block belongs to, with its `block_pass` if it has one.
  [[nodiscard]] NODE* call() const { return node_->u3.node(); }
};

// `=~` with a regexp literal on one side. The tree keeps the regexp first, whichever side it was on.
class RegexpMatch : public View<NODE_MATCH2, NODE_MATCH3, NODE_MATCH_ASGN> {
 public:
  using View::View;

  [[nodiscard]] NODE* regexp() const { return node_->u1.node(); }
  [[nodiscard]] NODE* subject() const { return node_->u2.node(); }
  [[nodiscard]] NODE* left() const { return type() == NODE_MATCH3 ? subject() : regexp(); }
  [[nodiscard]] NODE* right() const { return type() == NODE_MATCH3 ? regexp() : subject(); }
  // The targets that `(?<name>...)` groups set.
  [[nodiscard]] Items named_groups() const { return Items(node_->u3.node()); }
  // `if /#{a}/`, where only the regexp is written and the subject is `$_`.
  [[nodiscard]] bool is_implicit() const {
    return is(subject(), NODE_GVAR) && subject()->has(Mark::synthetic);
  }
};

}  // namespace rubynode::internal
