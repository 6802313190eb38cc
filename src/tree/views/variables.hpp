#pragma once

#include <cstdint>

#include "tree/views/view.hpp"

namespace rubynode::internal {

// The read of `a`, `@a`, `@@a` or `$a`.
class VariableRead : public View<NODE_LVAR, NODE_DVAR, NODE_IVAR, NODE_CVAR, NODE_GVAR> {
 public:
  using View::View;

  [[nodiscard]] Symbol name() const { return node_->u1.symbol(); }
};

inline bool is_local_read(const NODE* node) { return is_any<NODE_LVAR, NODE_DVAR>(node); }

// `A`, `B::A` or `::A`.
class ConstantPath : public View<NODE_CONST, NODE_COLON2, NODE_COLON3> {
 public:
  using View::View;

  [[nodiscard]] Symbol name() const { return (type() == NODE_CONST ? node_->u1 : node_->u2).symbol(); }
  // The `B` of `B::A`.
  [[nodiscard]] NODE* scope() const { return node_->u1.node(); }
  [[nodiscard]] bool is_top_level() const { return type() == NODE_COLON3; }
};

}  // namespace rubynode::internal
