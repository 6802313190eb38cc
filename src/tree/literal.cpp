#include "tree/literal.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "base/ascii.hpp"

namespace rubynode::internal {
namespace {

// For digits that no double holds: whether they are too large, rather than too small.
bool overflows(std::string_view digits) {
  const std::size_t exponent_at = std::min(digits.find_first_of("eE"), digits.size());
  const std::string_view mantissa = digits.substr(0, exponent_at);
  std::string_view exponent = digits.substr(std::min(exponent_at + 1, digits.size()));
  if (exponent.starts_with('+')) exponent.remove_prefix(1);
  std::int32_t scale = 0;
  if (std::from_chars(exponent.begin(), exponent.end(), scale).ec == std::errc::result_out_of_range) {
    return !exponent.starts_with('-');
  }
  const auto point = static_cast<std::int64_t>(std::min(mantissa.find('.'), mantissa.size()));
  return point - static_cast<std::int64_t>(mantissa.find_first_not_of("0.")) + scale > 0;
}

// `01.50` and `1.5` are the same digits.
std::string_view significant(std::string_view digits) {
  if (digits.find('.') != std::string_view::npos) {
    digits = digits.substr(0, digits.find_last_not_of('0') + 1);
    if (digits.ends_with('.')) digits.remove_suffix(1);
  }
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

}  // namespace

double Literal::real() const {
  double value = 0;
  if (std::from_chars(text.begin(), text.end(), value).ec == std::errc::result_out_of_range) {
    value = overflows(text) ? std::numeric_limits<double>::infinity() : 0;
  }
  return negative ? -value : value;
}

bool operator==(const Literal& left, const Literal& right) {
  if (left.kind != right.kind || left.negative != right.negative || left.imaginary != right.imaginary) {
    return false;
  }
  switch (left.kind) {
    case Literal::Kind::string:
    case Literal::Kind::regexp:
      return left.text == right.text && left.regexp_options == right.regexp_options &&
             (left.encoding == right.encoding || is_ascii(left.text));
    case Literal::Kind::real: return left.real() == right.real();
    case Literal::Kind::integer:
    case Literal::Kind::rational:
      return left.radix == right.radix &&
             equal_ignoring_case(significant(left.text), significant(right.text));
  }
  return false;
}

}  // namespace rubynode::internal
