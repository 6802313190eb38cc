#include "lex/escapes.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "base/ascii.hpp"
#include "base/encoding.hpp"

namespace rubynode::internal {
namespace {

std::uint32_t value_of(std::string_view digits, int base) {
  std::uint32_t value = 0;
  std::from_chars(digits.begin(), digits.end(), value, base);
  return value;
}

void add_code_point(Escape& escape, std::string_view digits) {
  const std::uint32_t code = value_of(digits, 16);
  if (digits.size() > 6 || code > 0x10FFFF || (0xD800 <= code && code <= 0xDFFF)) {
    escape.error = Error::invalid_code_point;
    return;
  }
  append_utf8(escape.bytes, code);
  ++escape.code_points;
}

// What follows `\u`.
Escape unicode(std::string_view text) {
  Escape escape;
  if (text.ends_with('}')) {
    for (const auto* digit = text.begin() + 1; digit < text.end() - 1;) {
      const auto* end = std::find_if(digit, text.end() - 1, is_space);
      if (end != digit) add_code_point(escape, {digit, end});
      digit = end + 1;
    }
  } else if (text.size() == 4 && !text.starts_with('{')) {
    add_code_point(escape, text);
  } else {
    escape.error = Error::invalid_unicode_escape;
  }
  return escape;
}

// What follows the backslash of an escape without `\c`, `\C-` or `\M-`.
std::optional<std::uint32_t> plain_byte(std::string_view text) {
  constexpr std::string_view kLetters = "abefnrstv";
  constexpr std::string_view kMeanings = "\a\b\x1b\f\n\r \t\v";
  const char letter = text.front();
  if ('0' <= letter && letter <= '7') return value_of(text, 8);
  if (letter == 'x' && text.size() > 1) return value_of(text.substr(1), 16);
  if (std::string_view("xucCM").find(letter) != std::string_view::npos) return std::nullopt;
  const std::size_t known = kLetters.find(letter);
  return static_cast<unsigned char>(known == std::string_view::npos ? text.back() : kMeanings[known]);
}

bool consume(std::string_view& text, std::string_view prefix) {
  const bool present = text.size() > prefix.size() && text.starts_with(prefix);
  if (present) text.remove_prefix(prefix.size());
  return present;
}

}  // namespace

Escape decode_escape(std::string_view sequence) {
  if (sequence.starts_with("\\u")) return unicode(sequence.substr(2));

  int controls = 0;
  int metas = 0;
  while (true) {
    if (consume(sequence, "\\c") || consume(sequence, "\\C-")) {
      ++controls;
    } else if (consume(sequence, "\\M-")) {
      ++metas;
    } else {
      break;
    }
  }
  std::optional<std::uint32_t> byte;
  if (sequence.size() > 1) {
    byte = plain_byte(sequence.substr(1));
  } else if (is_ascii(sequence.front())) {
    byte = static_cast<unsigned char>(sequence.front());
  }
  if (!byte || controls > 1 || metas > 1) return {"", 0, Error::invalid_escape};
  if (controls > 0) byte = sequence == "?" ? 0x7F : *byte & 0x9FU;
  if (metas > 0) *byte |= 0x80U;
  return {std::string(1, static_cast<char>(*byte)), 0, std::nullopt};
}

}  // namespace rubynode::internal
