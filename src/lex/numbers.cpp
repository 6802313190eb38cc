#include <charconv>
#include <string>

#include "base/ascii.hpp"
#include "lex/code_scanner.hpp"

namespace rubynode::internal {
namespace {

struct Radix {
  std::uint8_t base;
  std::size_t prefix_length;
  Marks marks;
};

Radix radix_of(std::string_view digits) {
  if (digits.size() < 2 || digits[0] != '0') return {10, 0, {}};
  switch (to_lower(digits[1])) {
    case 'x': return {16, 2, Mark::hexadecimal};
    case 'b': return {2, 2, Mark::binary};
    case 'o': return {8, 2, Mark::octal};
    case 'd': return {10, 2, {}};
    case '.':
    case 'e': return {10, 0, {}};
    default: return {8, 1, Mark::octal};
  }
}

bool strip_suffix(std::string_view& text, char suffix) {
  const bool present = text.ends_with(suffix);
  if (present) text.remove_suffix(1);
  return present;
}

std::string_view without_underscores(std::string_view digits, Arena& arena) {
  if (digits.find('_') == std::string_view::npos) return digits;
  std::string copy(digits);
  std::erase(copy, '_');
  return arena.copy(copy);
}

Slot slot_for(const Literal& number, Arena& arena) {
  if (number.kind == Literal::Kind::integer && !number.imaginary) {
    std::int64_t value = 0;
    const auto result = std::from_chars(number.text.begin(), number.text.end(), value, number.radix);
    if (result.ec == std::errc() && value <= Slot::kLargestInteger) return Slot::of_integer(value);
  }
  return arena.make<Literal>(number);
}

}  // namespace

Token CodeScanner::number(Token kind) {
  std::string_view digits = cursor_.text();
  Literal number;
  number.imaginary = strip_suffix(digits, 'i');
  const bool rational = strip_suffix(digits, 'r');
  const Radix radix = radix_of(digits);
  number.radix = radix.base;
  number.text = without_underscores(digits.substr(radix.prefix_length), document_.arena);
  if (rational) {
    number.kind = Literal::Kind::rational;
  } else {
    const bool real = kind != tINTEGER && radix.base == 10 && digits.find_first_of(".eE") != digits.npos;
    number.kind = real ? Literal::Kind::real : Literal::Kind::integer;
  }

  const Range range = cursor_.range();
  if (range.begin == plus_sign_end_) cursor_.set_range({range.begin - 1, range.end});
  value_.node = document_.make(NODE_LIT, cursor_.range(), slot_for(number, document_.arena));
  value_.node->marks = radix.marks;
  return token(kind, EXPR_END);
}

}  // namespace rubynode::internal
