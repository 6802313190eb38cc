#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rubynode {

/// An integer of any size. It stays digits, so a huge literal costs no more than its length.
class Integer {
 public:
  Integer(std::int64_t value = 0);  // NOLINT(google-explicit-constructor): it is that number
  /// Throws std::invalid_argument unless `radix` is 2, 8, 10 or 16 and `digits` are digits of it.
  Integer(std::string_view digits, int radix, bool negative = false);

  /// Nothing if it does not fit.
  [[nodiscard]] std::optional<std::int64_t> to_int64() const noexcept;
  /// In decimal, with its sign. From another radix, the time grows with the square of the length.
  [[nodiscard]] std::string to_string() const;

  /// Lower case, without a sign or leading zeros. An integer that fits 64 bits is always decimal.
  [[nodiscard]] const std::string& digits() const noexcept { return digits_; }
  [[nodiscard]] int radix() const noexcept { return radix_; }
  [[nodiscard]] bool negative() const noexcept { return negative_; }

  friend bool operator==(const Integer& left, const Integer& right);

 private:
  std::string digits_;
  int radix_ = 10;
  bool negative_ = false;
};

}  // namespace rubynode
