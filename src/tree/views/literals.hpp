#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "tree/views/lists.hpp"

namespace rubynode::internal {

// The value of a literal, which is a symbol, a small integer or a `Literal`. Of a literal with
// interpolation, it is the text before the first one.
class LiteralValue : public View<NODE_LIT, NODE_MATCH, NODE_STR, NODE_XSTR, NODE_DSTR, NODE_DXSTR, NODE_DSYM,
                                 NODE_DREGX, NODE_DREGX_ONCE, NODE_ENCODING> {
 public:
  using View::View;

  [[nodiscard]] Slot value() const { return node_->u1; }
  [[nodiscard]] Symbol symbol() const { return value().symbol(); }
  [[nodiscard]] std::optional<std::int64_t> small_integer() const { return value().integer(); }
  [[nodiscard]] const Literal* literal() const { return value().literal(); }

  // A symbol's name, a string's bytes, a regexp's source or a long number's digits.
  [[nodiscard]] std::string_view text() const {
    if (symbol()) return symbol()->text;
    return literal() ? literal()->text : "";
  }
};

// A string, command, symbol or regexp: its first text, and then any interpolations and further texts.
class Interpolated : public LiteralValue {
 public:
  using LiteralValue::LiteralValue;

  // What follows the first text: `evstr` and `str` nodes. Empty without interpolation.
  [[nodiscard]] Items parts() const { return Items(node_->u3.node()); }
  [[nodiscard]] bool is_command() const { return is_any<NODE_XSTR, NODE_DXSTR>(node_); }

  // Of a regexp: its `regexp_option` bits, with `once`.
  [[nodiscard]] std::uint8_t regexp_options() const {
    if (!is_any<NODE_DREGX, NODE_DREGX_ONCE>(node_)) return literal()->regexp_options;
    return static_cast<std::uint8_t>(node_->u2.raw() | (type() == NODE_DREGX_ONCE ? regexp_option::once : 0));
  }
};

// `#{a}` or `#@a`.
class Interpolation : public View<NODE_EVSTR> {
 public:
  using View::View;

  [[nodiscard]] NODE* body() const { return node_->u2.node(); }
};

// `a..b` or `a...b`, as a value or as a flip-flop.
class RangeOperator : public View<NODE_DOT2, NODE_DOT3, NODE_FLIP2, NODE_FLIP3> {
 public:
  using View::View;

  [[nodiscard]] NODE* left() const { return node_->u1.node(); }
  [[nodiscard]] NODE* right() const { return node_->u2.node(); }
  [[nodiscard]] bool is_exclusive() const { return is_any<NODE_DOT3, NODE_FLIP3>(node_); }
  [[nodiscard]] bool is_flip_flop() const { return is_any<NODE_FLIP2, NODE_FLIP3>(node_); }
};

// A numeric literal, which `__LINE__` is not.
inline bool is_number(const NODE* node) {
  if (!is(node, NODE_LIT) || node->has(Mark::keyword)) return false;
  const Literal* const literal = node->u1.literal();
  return literal ? literal->kind != Literal::Kind::regexp : node->u1.integer().has_value();
}

inline bool is_negative_number(const NODE* node) {
  return is_number(node) && (node->u1.literal() ? node->u1.literal()->negative : node->u1.raw() < 0);
}

inline bool is_symbol(const NODE* node) {
  return is(node, NODE_DSYM) || (is(node, NODE_LIT) && node->u1.symbol());
}

}  // namespace rubynode::internal
