#pragma once

#include "tree/views/lists.hpp"

// A value pattern is its expression, and a variable is a `Target`.
namespace rubynode::internal {

// `pattern if condition` or `pattern unless condition`.
class Guard : public View<NODE_GUARD> {
 public:
  using View::View;

  [[nodiscard]] NODE* pattern() const { return node_->u2.node(); }
  [[nodiscard]] NODE* condition() const { return node_->u1.node(); }
  [[nodiscard]] bool is_unless() const { return node_->u3.raw() == 0; }
};

class In : public View<NODE_IN> {
 public:
  using View::View;

  // All that follows `in`: the guard if there is one, and otherwise the pattern.
  [[nodiscard]] NODE* guarded_pattern() const { return node_->u1.node(); }
  // For `Guard`.
  [[nodiscard]] NODE* guard() const {
    return is(guarded_pattern(), NODE_GUARD) ? guarded_pattern() : nullptr;
  }
  [[nodiscard]] NODE* pattern() const { return guard() ? Guard(guard()).pattern() : guarded_pattern(); }
  [[nodiscard]] NODE* body() const { return node_->u2.node(); }
  // The next clause, or the `else` body.
  [[nodiscard]] NODE* next() const { return node_->u3.node(); }
};

// `case` with `in` clauses.
class CaseMatch : public View<NODE_CASE3> {
 public:
  using View::View;

  [[nodiscard]] NODE* subject() const { return node_->u1.node(); }
  [[nodiscard]] Chain<In> clauses() const { return Chain<In>(node_->u2.node()); }
  [[nodiscard]] NODE* else_body() const { return clauses().after_last(); }
};

// `subject => pattern` or `subject in pattern`.
class PatternMatch : public View<NODE_MATCH_REQUIRED, NODE_MATCH_PREDICATE> {
 public:
  using View::View;

  [[nodiscard]] bool is_required() const { return type() == NODE_MATCH_REQUIRED; }
  [[nodiscard]] NODE* subject() const { return node_->u1.node(); }
  [[nodiscard]] NODE* pattern() const { return node_->u2.node(); }
};

// The comma that ends `in [a,]` is a bare splat marked `synthetic`.
using PatternElement = MaybeSplat<NODE_SPLAT>;

// An array, find or hash pattern: `A[1, *b]`, `[*, 1, *]` or `A(k: 1)`.
class CollectionPattern : public View<NODE_ARYPTN, NODE_FNDPTN, NODE_HSHPTN> {
 public:
  using View::View;

  [[nodiscard]] bool is_hash() const { return type() == NODE_HSHPTN; }
  [[nodiscard]] NODE* constant() const { return node_->u1.node(); }
  [[nodiscard]] bool empty() const { return list() == nullptr; }
  [[nodiscard]] ItemsAs<PatternElement> elements() const { return ItemsAs<PatternElement>(list()); }
  // Of a hash pattern. The value of `k:` is a target marked `synthetic`.
  [[nodiscard]] Pairs pairs() const { return Pairs(list()); }

 private:
  [[nodiscard]] NODE* list() const { return is(node_->u2.node(), NODE_ARRAY) ? node_->u2.node() : nullptr; }
};

// `left | right`, or `left => right` where `right` is a target.
class BinaryPattern : public View<NODE_ALTPTN, NODE_ASPTN> {
 public:
  using View::View;

  [[nodiscard]] NODE* left() const { return node_->u1.node(); }
  [[nodiscard]] NODE* right() const { return node_->u2.node(); }
};

}  // namespace rubynode::internal
