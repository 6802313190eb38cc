#include "tree/literal.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "base/ascii.hpp"

namespace rubynode::internal {
namespace {

// `1.25e3` as `125e1`. Not every standard library has `from_chars` for doubles, and `strtod` would take the
// point from the locale.
std::string without_point(std::string_view digits) {
  const std::size_t exponent_at = std::min(digits.find_first_of("eE"), digits.size());
  std::string mantissa(digits.substr(0, exponent_at));
  const std::size_t point = mantissa.find('.');
  if (point == std::string::npos) return std::string(digits);
  mantissa.erase(point, 1);

  // This is beyond any double, however long the mantissa.
  constexpr std::int64_t kHuge = std::int64_t{1} << 40U;
  const std::string exponent(digits.substr(std::min(exponent_at + 1, digits.size())));
  const auto scale = std::clamp<std::int64_t>(std::strtoll(exponent.c_str(), nullptr, 10), -kHuge, kHuge);
  return mantissa + 'e' + std::to_string(scale - static_cast<std::int64_t>(mantissa.size() - point));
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
  const double value = std::strtod(without_point(text).c_str(), nullptr);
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
