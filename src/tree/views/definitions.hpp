#pragma once

#include "tree/views/parameters.hpp"

namespace rubynode::internal {

// `def f` or `def a.f`.
class MethodDefinition : public View<NODE_DEFN, NODE_DEFS> {
 public:
  using View::View;

  [[nodiscard]] NODE* receiver() const { return node_->u1.node(); }
  [[nodiscard]] Symbol name() const { return node_->u2.symbol(); }
  [[nodiscard]] NODE* scope() const { return node_->u3.node(); }
  [[nodiscard]] Parameters parameters() const { return MethodScope(scope()).parameters(); }
  [[nodiscard]] NODE* body() const { return MethodScope(scope()).body(); }
};

// `class A < B`, `module A` or `class << a`.
class ClassDefinition : public View<NODE_CLASS, NODE_MODULE, NODE_SCLASS> {
 public:
  using View::View;

  [[nodiscard]] bool is_singleton() const { return type() == NODE_SCLASS; }
  // The name, for `ConstantPath`, or else the object after `<<`.
  [[nodiscard]] NODE* subject() const { return node_->u1.node(); }
  [[nodiscard]] NODE* superclass() const { return node_->u3.node(); }
  [[nodiscard]] NODE* scope() const { return node_->u2.node(); }
  [[nodiscard]] NODE* body() const { return scope() ? scope()->u3.node() : nullptr; }
};

// `undef a, b`, which is an `undef` node for one name and a `block` of them for several.
class Undef : public View<NODE_UNDEF, NODE_BLOCK> {
 public:
  using View::View;

  static bool matches(const NODE* node) {
    if (!is(node, NODE_BLOCK)) return is(node, NODE_UNDEF);
    Items rest(node);
    while (!rest.empty() && is(rest.front(), NODE_UNDEF)) ++rest;
    return rest.empty();
  }

  // Calls `visit(NODE*)` with each name, a `lit` or a `dsym`.
  template <typename Visit>
  void each_name(Visit visit) const {
    for (const NODE* const one : Statements(node_)) visit(one->u2.node());
  }
};

}  // namespace rubynode::internal
