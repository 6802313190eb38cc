#pragma once

#include <cstdint>
#include <string_view>

#include "base/encoding.hpp"

namespace rubynode::internal {

// The letters after a regexp, as `cflag` has them.
namespace regexp_option {
inline constexpr std::uint8_t ignore_case = 1;
inline constexpr std::uint8_t extended = 2;
inline constexpr std::uint8_t multiline = 4;
inline constexpr std::uint8_t once = 8;  // never stored: it makes a `dregx_once`
// These four exclude each other.
inline constexpr std::uint8_t no_encoding = 16;
inline constexpr std::uint8_t euc_jp = 32;
inline constexpr std::uint8_t windows_31j = 48;
inline constexpr std::uint8_t utf8 = 64;
inline constexpr std::uint8_t encoding_mask = 112;
}  // namespace regexp_option

// A value that does not fit in a slot. Numbers stay digits, so a huge one costs no more than its length.
struct Literal {
  enum class Kind : std::uint8_t { string, regexp, integer, real, rational };

  // A string's bytes, a regexp's source, or a number's digits without sign, prefix, suffix and underscores.
  // The digits of a real may have a point and an exponent, and those of a rational a point.
  std::string_view text;
  Kind kind = Kind::string;

  // Of a string or regexp: the source's encoding, unless an escape in a string forces UTF-8 or ASCII-8BIT.
  Encoding encoding = Encoding::kAscii;
  std::uint8_t regexp_options = 0;

  std::uint8_t radix = 10;
  bool negative = false;
  // The number is the imaginary part of a Complex, as in `2i`.
  bool imaginary = false;

  // The value of a real; infinite or zero beyond the range of a double, as in Ruby.
  [[nodiscard]] double real() const;
};

// Whether both are the same value. Strings that are all ASCII are equal in any encoding.
bool operator==(const Literal& left, const Literal& right);

}  // namespace rubynode::internal
