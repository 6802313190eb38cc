#pragma once

#include <cstdint>
#include <string_view>

#include "tree/views/lists.hpp"

namespace rubynode::internal {

// Sets a local, with a value or as a target.
inline bool is_local_write(const NODE* node) { return is_any<NODE_LASGN, NODE_DASGN, NODE_DASGN_CURR>(node); }

// What an assignment sets. The tree has no node for that alone: a target is an assignment, which lacks its
// value in a `masgn`, a `for`, a pattern or a parameter list.
class Target {
 public:
  enum class Kind : std::uint8_t {
    variable,   // a  @a  @@a  $a
    constant,   // A  B::A  ::A
    attribute,  // a.b
    element,    // a[k]
    nested,     // (a, b), for `MultipleAssignment`
  };

  // Of an assignment without a value. For one that has a value, use `Assignment::target`.
  explicit Target(NODE* node) : node_(unwrap(node)) {}

  [[nodiscard]] NODE* node() const { return node_; }
  [[nodiscard]] Kind kind() const;
  [[nodiscard]] bool is_local() const { return is_local_write(node_); }

  // Of a variable, or of a constant without a path.
  [[nodiscard]] Symbol name() const { return node_->u1.symbol(); }
  // Of a constant: `B::A` or `::A`, for `ConstantPath`.
  [[nodiscard]] NODE* path() const { return (node_->type == NODE_OP_CDECL ? node_->u1 : node_->u3).node(); }

  // Of an attribute or an element.
  [[nodiscard]] NODE* receiver() const { return node_->u1.node(); }
  [[nodiscard]] bool is_safe() const { return is_any<NODE_QATTRASGN, NODE_QOP_ASGN2>(node_); }
  // Of an attribute: `b=`, and the same without its `=`.
  [[nodiscard]] Symbol writer() const {
    return (is_setter_call() ? node_->u2 : node_->u3.node()->u3).symbol();
  }
  [[nodiscard]] std::string_view attribute() const {
    if (!is_setter_call()) return node_->u3.node()->u1.symbol()->text;
    return writer()->text.substr(0, writer()->text.size() - 1);
  }
  // Of an element: what stands in the brackets. Empty for an attribute.
  [[nodiscard]] ArgumentList index() const;

 private:
  friend class Assignment;

  [[nodiscard]] bool is_setter_call() const { return is_any<NODE_ATTRASGN, NODE_QATTRASGN>(node_); }

  NODE* node_;
  // If so, the last argument of a setter call is the value.
  bool has_value_ = false;
};

// `target = value` or `target += value`, for any target but a list. The tree has seven shapes for these.
class Assignment : public View<NODE_LASGN, NODE_DASGN, NODE_DASGN_CURR, NODE_GASGN, NODE_IASGN, NODE_CVASGN,
                               NODE_CVDECL, NODE_CDECL, NODE_ATTRASGN, NODE_QATTRASGN, NODE_OP_ASGN_AND,
                               NODE_OP_ASGN_OR, NODE_OP_ASGN1, NODE_OP_ASGN2, NODE_QOP_ASGN2, NODE_OP_CDECL> {
 public:
  using View::View;

  [[nodiscard]] Target target() const {
    Target target(is_variable_short_circuit() ? node_->u2.node() : node_);
    target.has_value_ = true;
    return target;
  }
  // `+` for `+=`, `||` for `||=`, and null for `=`.
  [[nodiscard]] Symbol operator_name() const;
  // What is written after the operator: the `1` of `a += 1`. Null if a variable's node is only a target.
  [[nodiscard]] NODE* value() const;

  // Of a variable or a constant: all that is stored in it, which for `a += 1` is `a + 1`.
  [[nodiscard]] NODE* stored_value() const { return target().node()->u2.node(); }
  // Of `a ||= 1` and `a &&= 1` on a variable: the read of `a`. `target().node()` is then `a = 1`.
  [[nodiscard]] NODE* read() const { return is_variable_short_circuit() ? node_->u1.node() : nullptr; }

  // `a.b += 1` keeps its names in a second `op_asgn2` node, which is no assignment.
  [[nodiscard]] bool holds_only_names() const { return type() == NODE_OP_ASGN2 && node_->u1.symbol(); }

 private:
  [[nodiscard]] bool is_variable_short_circuit() const {
    return is_any<NODE_OP_ASGN_AND, NODE_OP_ASGN_OR>(node_);
  }
  [[nodiscard]] NODE* compound_operation() const;
};

// `a, *b, c = value`. As a nested target, a `for` loop's variables or a block's parameters it has no value.
class MultipleAssignment : public View<NODE_MASGN> {
 public:
  using View::View;

  // The targets before the splat, or all of them.
  [[nodiscard]] Items leading() const { return Items(node_->u1.node()); }
  [[nodiscard]] bool has_splat() const { return !splat_slot().empty(); }
  // Null for a bare `*`.
  [[nodiscard]] NODE* splat() const { return splat_slot().node(); }
  [[nodiscard]] Items trailing() const { return Items(postarg() ? postarg()->u2.node() : nullptr); }
  // `a, = value`, which needs its comma.
  [[nodiscard]] bool has_lone_target() const { return leading().has_one() && !has_splat(); }

  // Calls `visit(Argument)` for each target in order.
  template <typename Visit>
  void each_target(Visit visit) const {
    for (NODE* const target : leading()) visit(Argument{target});
    if (has_splat()) visit(Argument{splat(), true});
    for (NODE* const target : trailing()) visit(Argument{target});
  }

  // As stored: a list for `= 1, 2` and `= *a`, and otherwise a `to_ary`.
  [[nodiscard]] NODE* value() const { return node_->u2.node(); }

 private:
  [[nodiscard]] const NODE* postarg() const {
    return is(node_->u3.node(), NODE_POSTARG) ? node_->u3.node() : nullptr;
  }
  [[nodiscard]] Slot splat_slot() const { return postarg() ? postarg()->u1 : node_->u3; }
};

// Wrappers that have no text: `svalue` around the list of `a = 1, 2`, and `to_ary` around the `c` of
// `a, b = c`.
class ValueWrapper : public View<NODE_SVALUE, NODE_TO_ARY> {
 public:
  using View::View;

  [[nodiscard]] NODE* value() const { return node_->u1.node(); }
};

}  // namespace rubynode::internal
