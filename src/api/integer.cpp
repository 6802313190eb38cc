#include "rubynode/integer.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <vector>

#include "base/ascii.hpp"

namespace rubynode {
namespace {

constexpr std::string_view kDigits = "0123456789abcdef";

template <typename Number>
std::optional<Number> read_number(std::string_view text, int radix) {
  Number number = 0;
  const bool fits = std::from_chars(text.begin(), text.end(), number, radix).ec == std::errc();
  return fits ? std::optional(number) : std::nullopt;
}

std::string to_decimal(std::string_view digits, int radix) {
  constexpr std::size_t kLimbDigits = 9;
  constexpr std::uint64_t kLimbBase = 1'000'000'000;
  std::vector<std::uint64_t> limbs;  // the lowest first
  for (const char digit : digits) {
    std::uint64_t carry = kDigits.find(digit);
    for (std::uint64_t& limb : limbs) {
      carry += limb * static_cast<std::uint64_t>(radix);
      limb = carry % kLimbBase;
      carry /= kLimbBase;
    }
    if (carry != 0) limbs.push_back(carry);
  }
  std::string text;
  for (auto limb = limbs.rbegin(); limb != limbs.rend(); ++limb) {
    const std::string part = std::to_string(*limb);
    text.append(text.empty() ? 0 : kLimbDigits - part.size(), '0').append(part);
  }
  return text;
}

}  // namespace

Integer::Integer(std::int64_t value) : digits_(std::to_string(value)), negative_(value < 0) {
  if (negative_) digits_.erase(0, 1);
}

Integer::Integer(std::string_view digits, int radix, bool negative) : digits_(digits), radix_(radix) {
  std::transform(digits_.begin(), digits_.end(), digits_.begin(), internal::to_lower);
  if ((radix != 2 && radix != 8 && radix != 10 && radix != 16) || digits_.empty() ||
      digits_.find_first_not_of(kDigits.substr(0, static_cast<std::size_t>(radix))) != std::string::npos) {
    throw std::invalid_argument("rubynode::Integer needs digits of radix 2, 8, 10 or 16");
  }
  if (const auto small = read_number<std::uint64_t>(digits_, radix)) {
    digits_ = std::to_string(*small);
    radix_ = 10;
  } else {
    digits_.erase(0, digits_.find_first_not_of('0'));
  }
  negative_ = negative && digits_ != "0";
}

std::optional<std::int64_t> Integer::to_int64() const noexcept {
  const auto size = read_number<std::uint64_t>(digits_, radix_);
  if (!size) return std::nullopt;
  const auto value = static_cast<std::int64_t>(negative_ ? 0 - *size : *size);
  return (value < 0) == negative_ ? std::optional(value) : std::nullopt;
}

std::string Integer::to_string() const {
  return std::string(negative_ ? "-" : "").append(radix_ == 10 ? digits_ : to_decimal(digits_, radix_));
}

bool operator==(const Integer& left, const Integer& right) {
  if (left.negative_ != right.negative_) return false;
  return left.radix_ == right.radix_ ? left.digits_ == right.digits_ : left.to_string() == right.to_string();
}

}  // namespace rubynode
