#include "display/printable.hpp"

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdint>
#include <cstdio>
#include <cwchar>

#include "base/ascii.hpp"

namespace rubynode::display {
namespace {

// These have no shape, and some change the direction of the text around them.
bool is_invisible(char32_t code) {
  return code == 0x061C || (0x200B <= code && code <= 0x200F) || (0x2028 <= code && code <= 0x202E) ||
         (0x2060 <= code && code <= 0x206F) || code == 0xFEFF;
}

constexpr std::string_view kNonJoiner = "\u200C";
constexpr std::string_view kJoiner = "\u200D";

// Only between such characters does a joiner show: Arabic to Sinhala, symbols, and emoji with their selector.
bool starts_joinable(std::string_view utf8) {
  if (internal::is_ascii(utf8)) return false;
  const char32_t code = internal::decode_utf8(utf8.substr(0, internal::Encoding::kUtf8.char_length(utf8)));
  return (0x0600 <= code && code <= 0x0DFF) || (0x2190 <= code && code <= 0x2BFF) || code == 0xFE0F ||
         (0x1F000 <= code && code <= 0x1FAFF);
}

// Negative for what cannot be printed. The user's locale has no say, since the output is always UTF-8.
int columns_of(char32_t code) {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(unicode);
  const int columns = wcwidth(static_cast<wchar_t>(code));
  uselocale(before);
  return is_invisible(code) ? -1 : columns;
}

std::string escape(const char* format, unsigned value) {
  std::array<char, sizeof "\\u{FFFFFFFF}"> text = {};
  std::snprintf(text.data(), text.size(), format, value);
  return text.data();
}

}  // namespace

Printable::Printable(internal::Encoding encoding)
    : encoding_(encoding), converter_(encoding, internal::Encoding::kUtf8) {}

std::string Printable::to_utf8(std::string_view character) {
  std::string given(character);
  if (encoding_ == internal::Encoding::kUtf8) return encoding_.is_valid(given) ? given : "";
  return converter_.convert(given);
}

Printable::Character Printable::first(std::string_view text) {
  if (' ' <= text.front() && text.front() <= '~') return {{text.front()}, 1, 1};
  const std::string_view bytes = text.substr(0, std::max<std::size_t>(encoding_.char_length(text), 1));
  std::string shown = internal::is_ascii(bytes) ? "" : to_utf8(bytes);
  if (const std::size_t length = internal::Encoding::kUtf8.char_length(shown); length > 0) {
    const char32_t code = internal::decode_utf8(std::string_view{shown}.substr(0, length));
    if (const int columns = columns_of(code); columns >= 0) {
      return {shown, static_cast<std::size_t>(columns), bytes.size()};
    }
    shown = escape("\\u{%X}", code);
  } else {
    for (const unsigned char byte : bytes) shown += escape("\\x%02X", byte);
  }
  return {shown, shown.size(), bytes.size()};
}

Printable::Character Printable::first_joined(std::string_view text) {
  Character whole = first(text);
  if (encoding_ != internal::Encoding::kUtf8 || !starts_joinable(whole.text)) return whole;
  while (true) {
    const std::string_view joiner = text.substr(whole.bytes, kJoiner.size());
    const std::string_view rest = text.substr(whole.bytes + joiner.size());
    if ((joiner != kJoiner && joiner != kNonJoiner) || rest.empty()) return whole;
    const Character next = first(rest);
    if (!starts_joinable(next.text)) return whole;
    whole.text.append(joiner).append(next.text);
    whole.bytes += joiner.size() + next.bytes;
  }
}

std::string Printable::all(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const Character character = first_joined(text);
    shown += character.text;
    text.remove_prefix(character.bytes);
  }
  return shown;
}

std::string printable_lines(std::string_view text, Printable& printable) {
  std::string shown;
  while (true) {
    const std::size_t end = text.find_first_of("\t\n");
    if (end == std::string_view::npos) return shown + printable.all(text);
    const bool is_crlf = text.substr(0, end + 1).ends_with("\r\n");
    shown.append(printable.all(text.substr(0, is_crlf ? end - 1 : end))).push_back(text[end]);
    text.remove_prefix(end + 1);
  }
}

std::string printable_json(std::string_view json) {
  std::string shown;
  while (!json.empty()) {
    const std::string_view bytes =
        json.substr(0, std::max<std::size_t>(internal::Encoding::kUtf8.char_length(json), 1));
    const char32_t code = bytes.size() == 1 ? bytes.front() : internal::decode_utf8(bytes);
    const bool is_control = 0x7F <= code && code <= 0x9F;
    shown += is_control || is_invisible(code) ? escape("\\u%04X", code) : std::string(bytes);
    json.remove_prefix(bytes.size());
  }
  return shown;
}

}  // namespace rubynode::display
