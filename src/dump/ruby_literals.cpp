#include "dump/ruby_literals.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/ascii.hpp"
#include "base/hex.hpp"

namespace rubynode::internal::ruby_literals {
namespace {

constexpr std::string_view kUtf8 = "UTF-8";
constexpr std::string_view kBinary = "ASCII-8BIT";

bool contains(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }
bool is_printable(char c) { return ' ' <= c && c <= '~'; }

bool starts_interpolation(std::string_view text) {
  return text.size() > 1 && text[0] == '#' && contains("{$@", text[1]);
}

// Controls, line separators and changes of writing direction would disturb the text around them.
bool is_disturbing(char32_t code) {
  return code < 0xA0 || (0x2028 <= code && code <= 0x202E) || (0x2066 <= code && code <= 0x2069) ||
         code == 0xFEFF;
}

void append_hex_escape(std::string& out, char letter, char32_t code, int digits) {
  out += {'\\', letter};
  append_hex(out, code, digits);
}

// Appends the first character of `text`, and gives its length.
std::size_t append_special(std::string& out, std::string_view text, bool utf8) {
  constexpr std::string_view kEscaped = "\"\\\n\t\r\f\v\b\a\x1B";
  constexpr std::string_view kLetters = "\"\\ntrfvbae";
  const char first = text.front();
  if (first == '#') {
    out += starts_interpolation(text) ? "\\#" : "#";
  } else if (const std::size_t place = kEscaped.find(first); place != std::string_view::npos) {
    out += {'\\', kLetters[place]};
  } else if (const std::size_t length = utf8 ? Encoding::kUtf8.char_length(text) : 0; length > 1) {
    const char32_t code = decode_utf8(text.substr(0, length));
    is_disturbing(code) ? append_hex_escape(out, 'u', code, 4) : void(out += text.substr(0, length));
    return length;
  } else {
    append_hex_escape(out, 'x', static_cast<unsigned char>(first), 2);
  }
  return 1;
}

void append_escaped(std::string& out, std::string_view text, bool utf8) {
  const auto is_plain = [](char c) { return is_printable(c) && c != '"' && c != '\\' && c != '#'; };
  out += '"';
  while (!text.empty()) {
    const std::string_view plain(text.begin(), std::find_if_not(text.begin(), text.end(), is_plain));
    out += plain;
    text.remove_prefix(plain.size());
    if (!text.empty()) text.remove_prefix(append_special(out, text, utf8));
  }
  out += '"';
}

// Names its encoding even if it is all ASCII.
void append_encoded(std::string& out, std::string_view bytes, std::string_view encoding) {
  if (encoding == kUtf8) return append_quoted(out, bytes);
  if (encoding != kBinary) out += "String.new(";
  append_escaped(out, bytes, false);
  if (encoding == kBinary) {
    out += ".b";
  } else {
    append_quoted(out += ", encoding: ", encoding);
    out += ')';
  }
}

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) &&
         std::all_of(text.begin(), text.end(), [](char c) { return is_ascii(c) && is_word_char(c); });
}

// Whether a colon before the name makes its symbol.
bool needs_no_quotes(std::string_view name) {
  constexpr std::string_view kOperators[] = {"[]", "[]=", "==", "+", "-",  "<<",  "*",  "/", "%",  "**",
                                             "&",  "|",   "^",  "~", ">>", "<",   "<=", ">", ">=", "<=>",
                                             "!=", "=~",  "!~", "!", "+@", "===", "-@", "`"};
  if (name.empty()) return false;
  if (is_word_start(name.front())) {
    return is_identifier(name.substr(0, name.size() - (contains("?!=", name.back()) ? 1 : 0)));
  }
  if (name.front() == '@') return is_identifier(name.substr(name.starts_with("@@") ? 2 : 1));
  if (name.front() == '$') {
    return is_identifier(name.substr(1)) ||
           (name.size() == 2 && contains("~*$?!@/\\;,.=:<>\"&`'+0", name[1]));
  }
  return std::find(std::begin(kOperators), std::end(kOperators), name) != std::end(kOperators);
}

// Whether Ruby's lexer would pass this source between slashes on unchanged.
bool fits_between_slashes(std::string_view source) {
  bool escaped = false;
  for (; !source.empty(); source.remove_prefix(1)) {
    const char c = source.front();
    if (!is_printable(c) || c == '/' || (escaped ? contains("cCM", c) : starts_interpolation(source))) {
      return false;
    }
    escaped = !escaped && c == '\\';
  }
  return !escaped;
}

// The encoding in which Ruby reads the source of a regexp.
std::string_view regexp_encoding(std::string_view source, std::string_view encoding,
                                 std::string_view letters) {
  if (contains(letters, 'u')) return kUtf8;
  if (contains(letters, 'e')) return "EUC-JP";
  if (contains(letters, 's')) return "Windows-31J";
  if (is_ascii(source) && !contains(source, '\\')) return kUtf8;
  return contains(letters, 'n') || encoding == "US-ASCII" ? kBinary : encoding;
}

// The second argument of `Regexp.new`.
int regexp_flags(std::string_view letters) {
  constexpr std::pair<char, int> kFlags[] = {{'i', 1},  {'x', 2},  {'m', 4}, {'u', 16},
                                             {'e', 16}, {'s', 16}, {'n', 32}};
  int flags = 0;
  for (const auto& [letter, flag] : kFlags) flags |= contains(letters, letter) ? flag : 0;
  return flags;
}

void append_finite(std::string& out, double value) {
  const double size = std::abs(value);
  const bool fixed = size == 0 || (1e-4 <= size && size < 1e16);
  std::array<char, 32> buffer{};
  const char* const end = std::to_chars(buffer.begin(), buffer.end(), value,
                                        fixed ? std::chars_format::fixed : std::chars_format::scientific)
                              .ptr;
  const std::string_view text(buffer.data(), end);
  const std::string_view mantissa = text.substr(0, text.find('e'));
  out.append(mantissa).append(contains(mantissa, '.') ? "" : ".0").append(text.substr(mantissa.size()));
}

}  // namespace

void append_quoted(std::string& out, std::string_view bytes) { append_escaped(out, bytes, true); }

void append_string(std::string& out, std::string_view bytes, std::string_view encoding) {
  encoding == kUtf8 || is_ascii(bytes) ? append_quoted(out, bytes) : append_encoded(out, bytes, encoding);
}

void append_symbol(std::string& out, std::string_view bytes, std::string_view encoding) {
  if (needs_no_quotes(bytes)) {
    (out += ':') += bytes;
  } else if (encoding == kUtf8 || is_ascii(bytes)) {
    append_quoted(out += ':', bytes);
  } else {
    append_encoded(out, bytes, encoding);
    out += ".to_sym";
  }
}

void append_regexp(std::string& out, std::string_view source, std::string_view encoding,
                   std::string_view letters) {
  encoding = regexp_encoding(source, encoding, letters);
  const bool letter_names_encoding = letters.find_first_of("nesu") != std::string_view::npos;
  if (fits_between_slashes(source) && (encoding == kUtf8 || letter_names_encoding)) {
    out.append("/").append(source).append("/").append(letters);
  } else {
    append_encoded(out += "Regexp.new(", source, encoding);
    append_integer(out += ", ", regexp_flags(letters));
    out += ')';
  }
}

void append_integer(std::string& out, std::int64_t value) {
  std::array<char, 20> buffer{};
  out.append(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value).ptr);
}

void append_float(std::string& out, double value, bool imaginary) {
  if (std::isfinite(value)) {
    append_finite(out, value);
    if (imaginary) out += 'i';
    return;
  }
  if (imaginary) out += "Complex(0, ";
  if (value < 0) out += '-';
  out += std::isnan(value) ? "Float::NAN" : "Float::INFINITY";
  if (imaginary) out += ')';
}

void append_digits(std::string& out, std::string_view digits, int radix, bool negative) {
  // A leading zero would mean octal.
  while (digits.size() > 1 && digits[0] == '0' && digits[1] != '.') digits.remove_prefix(1);
  if (negative) out += '-';
  if (radix == 2) out += "0b";
  if (radix == 8) out += "0o";
  if (radix == 16) out += "0x";
  out += digits;
}

void append(std::string& out, Symbol symbol) {
  append_symbol(out, symbol->text, symbol->encoding == Encoding::kAscii ? kUtf8 : symbol->encoding.name());
}

void append(std::string& out, const Literal& literal) {
  switch (literal.kind) {
    case Literal::Kind::string: return append_string(out, literal.text, literal.encoding.name());
    case Literal::Kind::regexp:
      return append_regexp(out, literal.text, literal.encoding.name(),
                           regexp_letters(literal.regexp_options));
    case Literal::Kind::real: return append_float(out, literal.real(), literal.imaginary);
    case Literal::Kind::integer:
    case Literal::Kind::rational:
      append_digits(out, literal.text, literal.radix, literal.negative);
      if (literal.kind == Literal::Kind::rational) out += 'r';
      if (literal.imaginary) out += 'i';
  }
}

std::string regexp_letters(std::uint8_t options) {
  std::string letters;
  if ((options & regexp_option::multiline) != 0) letters += 'm';
  if ((options & regexp_option::ignore_case) != 0) letters += 'i';
  if ((options & regexp_option::extended) != 0) letters += 'x';
  switch (options & regexp_option::encoding_mask) {
    case regexp_option::no_encoding: return letters + 'n';
    case regexp_option::euc_jp: return letters + 'e';
    case regexp_option::windows_31j: return letters + 's';
    case regexp_option::utf8: return letters + 'u';
    default: return letters;
  }
}

}  // namespace rubynode::internal::ruby_literals
