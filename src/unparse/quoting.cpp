#include "unparse/quoting.hpp"

#include <algorithm>
#include <array>

#include "base/ascii.hpp"
#include "base/hex.hpp"

namespace rubynode::internal {
namespace {

constexpr std::string_view kGlobalPunctuation = "~*$?!@/\\;,.=:<>\"&`'+";

bool contains(std::string_view set, char c) { return set.find(c) != std::string_view::npos; }
bool is_control(char c) { return is_ascii(c) && (c < ' ' || c == '\x7F'); }
bool is_delimiter(char c, Quoting quoting) {
  return c != '\0' && (c == quoting.delimiters.open || c == quoting.delimiters.close);
}

// At least 1, so that a loop also gets past an invalid byte.
std::size_t step_at(std::string_view text, Encoding encoding) {
  return is_ascii(text.front()) ? 1 : std::max<std::size_t>(encoding.char_length(text), 1);
}

// Controls, spaces, joiners, direction marks, private use and the like, which a reader could not see.
bool is_invisible(char32_t c) {
  return c <= 0xA0 || c == 0xAD || (0x300 <= c && c <= 0x36F) || (0x2000 <= c && c <= 0x200F) ||
         (0x2028 <= c && c <= 0x202F) || (0x205F <= c && c <= 0x206F) || (0xD7FF <= c && c <= 0xF8FF) ||
         c == 0xFEFF || (0xFFF0 <= c && c <= 0xFFFF) || c >= 0xE0000;
}

void append_byte_escape(std::string& out, char byte) {
  constexpr std::string_view kBytes = "\n\t\r\f\v\a\b\x1B ";
  constexpr std::string_view kLetters = "ntrfvabes";
  out += '\\';
  if (const std::size_t at = kBytes.find(byte); at != std::string_view::npos) {
    out += kLetters[at];
  } else {
    out += 'x';
    append_hex(out, static_cast<unsigned char>(byte), 2);
  }
}

void append_code_point_escape(std::string& out, char32_t c) {
  const bool long_form = c > 0xFFFF;
  out += long_form ? "\\u{" : "\\u";
  append_hex(out, c, c > 0xFFFFF ? 6 : 4 + static_cast<int>(long_form));
  if (long_form) out += '}';
}

// `rest` starts with a byte beyond ASCII. Returns how many bytes were used.
std::size_t append_wide(std::string& out, std::string_view rest, Encoding encoding, Encoding source) {
  const std::string_view character = rest.substr(0, encoding.char_length(rest));
  if (!character.empty() && encoding == Encoding::kUtf8 &&
      (source != Encoding::kUtf8 || is_invisible(decode_utf8(character)))) {
    append_code_point_escape(out, decode_utf8(character));
  } else if (!character.empty() && encoding == source && encoding != Encoding::kBinary) {
    out += character;
  } else {
    append_byte_escape(out, rest.front());
    return 1;
  }
  return character.size();
}

// Whether a `#` before `rest` would begin an interpolation.
bool interpolates(std::string_view rest) {
  if (rest.starts_with('{')) return true;
  if (rest.starts_with("@@") || rest.starts_with("$-")) return rest.size() > 2 && is_word_start(rest[2]);
  if (rest.size() < 2) return false;
  if (rest[0] == '@') return is_word_start(rest[1]);
  return rest[0] == '$' && (is_word_char(rest[1]) || contains(kGlobalPunctuation, rest[1]));
}

void append_cooked(std::string& out, Text text, Quoting quoting, Encoding source) {
  for (std::string_view rest = text.bytes; !rest.empty();) {
    const char c = rest.front();
    if (!is_ascii(c)) {
      rest.remove_prefix(append_wide(out, rest, text.encoding, source));
      continue;
    }
    rest.remove_prefix(1);
    const bool shapes_heredoc = quoting.kind == Quoting::Kind::heredoc && (c == '\n' || c == '\t');
    if ((is_control(c) && !shapes_heredoc) || (c == ' ' && quoting.kind == Quoting::Kind::word)) {
      append_byte_escape(out, c);
      continue;
    }
    const bool before_sigil = c == '#' && !rest.empty() && contains("{$@", rest.front());
    if (c == '\\' || is_delimiter(c, quoting) || before_sigil) out += '\\';
    out += c;
  }
}

void append_raw(std::string& out, Text text, Quoting quoting) {
  const auto is_special = [quoting](char c) {
    return is_delimiter(c, quoting) || (quoting.kind == Quoting::Kind::word && is_space(c));
  };
  for (std::string_view rest = text.bytes; !rest.empty();) {
    const char c = rest.front();
    if (is_special(c) || (c == '\\' && (rest.size() == 1 || rest[1] == '\\' || is_special(rest[1]))))
      out += '\\';
    const std::size_t length = step_at(rest, text.encoding);
    out += rest.substr(0, length);
    rest.remove_prefix(length);
  }
}

// Calls `visit(character, escaped, rest)` for each character of a regexp's source but the escaping
// backslashes.
template <typename Visit>
void each_regexp_character(std::string_view rest, Encoding source, Visit visit) {
  while (!rest.empty()) {
    const bool escaped = rest.front() == '\\' && rest.size() > 1;
    if (escaped) rest.remove_prefix(1);
    const std::string_view character = rest.substr(0, step_at(rest, source));
    rest.remove_prefix(character.size());
    visit(character, escaped, rest);
  }
}

void append_regexp(std::string& out, Text text, Quoting quoting, Encoding source) {
  const bool paired = quoting.delimiters.open != quoting.delimiters.close;
  each_regexp_character(text.bytes, source,
                        [&](std::string_view character, bool escaped, std::string_view rest) {
                          const char c = character.front();
                          if (escaped || (!paired && is_delimiter(c, quoting))) out += '\\';
                          out += character;
                          // A backslash before the `#` would be part of the regexp. One before a line break
                          // is not.
                          if (!escaped && c == '#' && interpolates(rest)) out += "\\\n";
                        });
}

bool is_identifier(std::string_view text, Encoding encoding) {
  if (text.empty() || !is_word_start(text.front())) return false;
  for (; !text.empty(); text.remove_prefix(step_at(text, encoding))) {
    if (!is_word_char(text.front())) return false;
  }
  return true;
}

bool is_global_name(std::string_view name, Encoding encoding) {
  if (name.size() == 1 && (contains(kGlobalPunctuation, name[0]) || name[0] == '0')) return true;
  if (name.size() == 2 && name[0] == '-') return is_word_char(name[1]);
  if (!name.empty() && name[0] != '0' && std::all_of(name.begin(), name.end(), is_digit)) return true;
  return is_identifier(name, encoding);
}

}  // namespace

bool can_be_raw(Text text, Encoding source) {
  // Ruby reads CR LF as LF, in literals too.
  if (text.bytes.find("\r\n") != std::string_view::npos) return false;
  return is_ascii(text.bytes) || (text.encoding == source && source.is_valid(text.bytes));
}

void append_escaped(std::string& out, Text text, Quoting quoting, Encoding source) {
  if (quoting.kind == Quoting::Kind::regexp) {
    append_regexp(out, text, quoting, source);
  } else if (!quoting.raw) {
    append_cooked(out, text, quoting, source);
  } else if (quoting.kind == Quoting::Kind::heredoc) {
    out += text.bytes;
  } else {
    append_raw(out, text, quoting);
  }
}

QuotePair percent_delimiters(std::span<const Text> pieces) {
  for (const QuotePair pair : {QuotePair{'(', ')'}, QuotePair{'[', ']'}, QuotePair{'{', '}'}}) {
    const auto holds_pair = [pair](Text piece) {
      return contains(piece.bytes, pair.open) || contains(piece.bytes, pair.close);
    };
    if (std::none_of(pieces.begin(), pieces.end(), holds_pair)) return pair;
  }
  return {'(', ')'};
}

// Ruby drops the backslash before a delimiter that means nothing in a regexp. So such a delimiter can be
// escaped, but cannot serve if the source has it escaped already. Braces keep their backslash, and must pair
// up.
QuotePair regexp_delimiters(std::span<const Text> pieces, bool slashes_wanted, Encoding source) {
  std::array<bool, 256> is_escaped = {};
  std::int64_t open_braces = 0;
  bool braces_pair = true;
  for (const Text piece : pieces) {
    each_regexp_character(piece.bytes, source,
                          [&](std::string_view character, bool escaped, std::string_view) {
                            const char c = character.front();
                            if (escaped) is_escaped[static_cast<unsigned char>(c)] = true;
                            if (!escaped && c == '{') ++open_braces;
                            if (!escaped && c == '}' && --open_braces < 0) braces_pair = false;
                          });
  }
  if (slashes_wanted && !is_escaped['/']) return {'/', '/'};
  if (braces_pair && open_braces == 0) return {'{', '}'};
  for (const char c : std::string_view("!~%,;'\"`:&=")) {
    if (!is_escaped[static_cast<unsigned char>(c)]) return {c, c};
  }
  return {'!', '!'};
}

std::string heredoc_terminator(std::span<const Text> pieces) {
  constexpr std::string_view kStem = "TEXT";
  std::size_t underscores = 0;
  for (const auto& [bytes, encoding] : pieces) {
    for (auto at = bytes.find(kStem); at != std::string_view::npos; at = bytes.find(kStem, at + 1)) {
      const std::size_t stem_end = at + kStem.size();
      const std::size_t end = std::min(bytes.find_first_not_of('_', stem_end), bytes.size());
      if (end == bytes.size() || is_space(bytes[end]))
        underscores = std::max(underscores, end - stem_end + 1);
    }
  }
  return std::string(kStem).append(underscores, '_');
}

bool is_ruby_keyword(std::string_view name) {
  static constexpr auto kSortedWords = std::to_array<std::string_view>(
      {"BEGIN",  "END",    "__ENCODING__", "__FILE__", "__LINE__", "alias", "and",   "begin", "break",
       "case",   "class",  "def",          "defined?", "do",       "else",  "elsif", "end",   "ensure",
       "false",  "for",    "if",           "in",       "module",   "next",  "nil",   "not",   "or",
       "redo",   "rescue", "retry",        "return",   "self",     "super", "then",  "true",  "undef",
       "unless", "until",  "when",         "while",    "yield"});
  return std::binary_search(kSortedWords.begin(), kSortedWords.end(), name);
}

bool is_plain_label(Text name, Encoding source) {
  std::string_view stem = name.bytes;
  if (stem.ends_with('?') || stem.ends_with('!')) stem.remove_suffix(1);
  return is_identifier(stem, source) && can_be_raw(name, source);
}

bool is_plain_symbol(Text name, Encoding source) {
  constexpr std::array<std::string_view, 28> kOperators = {
      "+", "-",  "*",   "/",  "%",   "**", "&",  "|",  "^", "~",  "<<", ">>", "<",   "<=",
      ">", ">=", "<=>", "==", "===", "!=", "=~", "!~", "!", "+@", "-@", "[]", "[]=", "`"};
  if (is_plain_label(name, source)) return true;
  const std::string_view text = name.bytes;
  if (!can_be_raw(name, source)) return false;
  if (text.starts_with('@')) return is_identifier(text.substr(text.starts_with("@@") ? 2 : 1), source);
  if (text.starts_with('$')) return is_global_name(text.substr(1), source);
  return (text.ends_with('=') && is_identifier(text.substr(0, text.size() - 1), source)) ||
         std::find(kOperators.begin(), kOperators.end(), text) != kOperators.end();
}

}  // namespace rubynode::internal
