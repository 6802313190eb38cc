#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "tree/views/assignments.hpp"
#include "tree/views/statements.hpp"

namespace rubynode::internal {

struct Parameter {
  enum class Kind : std::uint8_t {
    positional,    // a  a = 1
    destructured,  // (a, b), whose parts are `Parameters::of(node)`
    rest,          // *a
    keyword,       // a:  a: 1
    keyword_rest,  // **a
    no_keywords,   // **nil
    block,         // &a
    forwarding,    // ...
    block_local,   // ; a
  };

  // Of a node in a parameter list.
  static Parameter of(NODE* node);

  Kind kind;
  // Null for a bare `*`, `**` or `&`, and for the kinds that have no name.
  Symbol name = nullptr;
  NODE* default_value = nullptr;
  // Null for the required and rest parameters of an `args` node, and for the bare `*` of a `masgn`.
  NODE* node = nullptr;
};

// The parameters of a method, block or lambda. The tree has `args` for a method that Ruby 1.8 could write,
// an assignment or a `masgn` for such a block, and `params` for all others.
class Parameters {
 public:
  // Of a method's `scope`, which may be null.
  static Parameters of_method(const NODE* scope);
  // Of an `iter` or a `lambda`.
  static Parameters of_block(const NODE& block) {
    Parameters parameters = of(block.u1.node());
    parameters.empty_brackets_ = block.u1.integer().has_value();
    return parameters;
  }
  // Of a `params` node, or of the `masgn` of a destructured parameter.
  static Parameters of(NODE* list) {
    Parameters parameters;
    parameters.list_ = list;
    return parameters;
  }

  // The `args`, `params`, `masgn`, `numparams` or `itparam`, or a block's only parameter.
  [[nodiscard]] NODE* node() const { return list_; }
  // Whether `each` visits nothing.
  [[nodiscard]] bool empty() const;
  // The block uses `_1` or `it`.
  [[nodiscard]] bool are_implicit() const { return is_any<NODE_NUMPARAMS, NODE_ITPARAM>(list_); }
  // A block's `||`, or a lambda's `()`.
  [[nodiscard]] bool are_empty_brackets() const { return empty_brackets_; }
  // The first one is destructured: `(a, b), c`.
  [[nodiscard]] bool start_with_parenthesis() const {
    return is_any<NODE_PARAMS, NODE_MASGN>(list_) && list_->u1.node() &&
           is(Items(list_->u1.node()).front(), NODE_MASGN);
  }
  // `|a,|`. Where the comma changes nothing, as in `|a, b,|`, the tree may not have it.
  [[nodiscard]] bool has_trailing_comma() const;

  // Calls `visit(Parameter)` for each in the order of the text, block-local variables last.
  template <typename Visit>
  void each(Visit visit) const {
    using Kind = Parameter::Kind;
    if (is(list_, NODE_ARGS)) {
      for (const Symbol name : required_names()) visit(Parameter{Kind::positional, name});
      for (NODE* const optional : Items(list_->u1.node())) visit(Parameter::of(unwrap(optional)));
      if (list_->u2.raw() != kNoRest) visit(Parameter{Kind::rest, rest_name()});
    } else if (is(list_, NODE_PARAMS)) {
      for (NODE* const item : Items(list_->u1.node())) {
        if (item->type != NODE_EXCESS_COMMA) visit(Parameter::of(item));
      }
      for (NODE* const local : Items(list_->u2.node())) {
        visit(Parameter{Kind::block_local, local->u1.symbol(), nullptr, local});
      }
    } else if (is(list_, NODE_MASGN)) {
      MultipleAssignment(list_).each_target([&](Argument item) {
        const Symbol name = item.value ? item.value->u1.symbol() : nullptr;
        visit(item.splat ? Parameter{Kind::rest, name, nullptr, item.value} : Parameter::of(item.value));
      });
    } else if (list_ && !are_implicit()) {
      visit(Parameter::of(list_));
    }
    if (block_) visit(Parameter::of(block_));
  }

 private:
  friend class MethodScope;

  static constexpr std::int64_t kNoRest = -1;

  // An `args` node has only counts; the names are in the table of the method's scope.
  [[nodiscard]] std::span<const Symbol> required_names() const;
  [[nodiscard]] Symbol rest_name() const;

  const NODE* scope_ = nullptr;
  NODE* list_ = nullptr;
  // The `block_arg` that follows an `args` node.
  NODE* block_ = nullptr;
  bool empty_brackets_ = false;
};

// The `scope` of a method, whose first statements are its parameters. It may be null, or a class's.
class MethodScope {
 public:
  explicit MethodScope(const NODE* scope);

  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  [[nodiscard]] NODE* body() const { return body_; }

 private:
  Parameters parameters_;
  NODE* body_;
};

inline Parameters Parameters::of_method(const NODE* scope) { return MethodScope(scope).parameters(); }

}  // namespace rubynode::internal
