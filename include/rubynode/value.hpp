#pragma once

#include <concepts>
#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "rubynode/integer.hpp"
#include "rubynode/node.hpp"

namespace rubynode {

/// A Ruby object: a literal, or a result of `attribs_hash` or `transform`. Copying, comparing, printing and
/// destroying one are safe at any depth.
class Value {
 public:
  struct Nil {
    friend bool operator==(Nil, Nil) = default;
  };
  struct False {
    friend bool operator==(False, False) = default;
  };
  /// `units` divided by ten to the power of `scale`, with the smallest scale: `1.50r` is 15 and 1.
  struct Rational {
    Integer units;
    std::size_t scale = 0;
    friend bool operator==(const Rational&, const Rational&) = default;
  };
  /// An imaginary literal, such as `2i`. Its real part is 0.
  struct Complex {
    std::variant<Integer, double, Rational> imaginary;
    friend bool operator==(const Complex&, const Complex&) = default;
  };
  /// As in Ruby, the encoding counts in a comparison only if some byte is not ASCII.
  struct String {
    std::string bytes;
    std::string encoding = "UTF-8";
    bool operator==(const String& other) const;
  };
  struct Symbol {
    String name;
    friend bool operator==(const Symbol&, const Symbol&) = default;
  };
  struct Regexp {
    String source;
    /// The letters after the literal, in the order "mix" and then one of "nesu".
    std::string options = {};
    friend bool operator==(const Regexp&, const Regexp&) = default;
  };
  using Array = std::vector<Value>;
  /// The keys are symbols in Ruby. Their order does not count in a comparison.
  using Hash = std::vector<std::pair<std::string, Value>>;

  using Variant =
      std::variant<Nil, False, Integer, double, Rational, Complex, String, Symbol, Regexp, Node, Array, Hash>;

  /// nil
  Value() noexcept = default;
  // NOLINTBEGIN(google-explicit-constructor): `node.nd_lit() == 1` reads best
  template <typename T>
  requires(!std::same_as<T, Value> && std::constructible_from<Variant, T>) Value(T content)
      : content_(std::move(content)) {}
  // NOLINTEND(google-explicit-constructor)

  Value(const Value& other);
  Value(Value&& other) noexcept = default;
  Value& operator=(Value other) noexcept;
  ~Value();

  /// Whether it holds that alternative of Variant: `value.is<Value::Symbol>()`.
  template <typename T>
  [[nodiscard]] bool is() const noexcept {
    return std::holds_alternative<T>(content_);
  }
  /// Throws std::bad_variant_access if it holds another.
  template <typename T>
  [[nodiscard]] const T& as() const {
    return std::get<T>(content_);
  }
  /// For std::visit.
  [[nodiscard]] const Variant& variant() const noexcept { return content_; }

  /// An item of an array, or the value of a key of a hash. Throws std::out_of_range if there is none.
  [[nodiscard]] const Value& at(std::size_t index) const;
  [[nodiscard]] const Value& at(std::string_view key) const;

  /// One line of Ruby that `eval` reads back, except that a node shows as `#<RubyNode :call>`.
  [[nodiscard]] std::string inspect() const;

  /// As Ruby's `eql?`, so 1 and 1.0 differ. Nodes are equal only if they are `same_as` each other.
  bool operator==(const Value& other) const;

 private:
  Variant content_;
};

/// Writes `value.inspect()`.
std::ostream& operator<<(std::ostream& stream, const Value& value);

}  // namespace rubynode
