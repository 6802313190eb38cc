#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/encoding.hpp"

// Turns the bytes of literals into source text that gives the same bytes again.
namespace rubynode::internal {

struct QuotePair {
  char open;
  char close;
};

struct Quoting {
  enum class Kind : std::uint8_t { string, word, heredoc, regexp };

  Kind kind = Kind::string;
  // A heredoc has none.
  QuotePair delimiters = {'\0', '\0'};
  // As between single quotes: no interpolation, and no escape but for the delimiters.
  bool raw = false;
};

// Bytes with the encoding that they must have when they are read again.
struct Text {
  std::string_view bytes;
  Encoding encoding = Encoding::kAscii;
};

// Whether a file in the encoding `source` can hold the text without escapes.
bool can_be_raw(Text text, Encoding source);

void append_escaped(std::string& out, Text text, Quoting quoting, Encoding source);

// Brackets that the text does not hold, if there are any, for `%q` and its kin.
QuotePair percent_delimiters(std::span<const Text> pieces);
// Slashes if they are wanted and leave the regexp's source as it is; otherwise delimiters for `%r`.
QuotePair regexp_delimiters(std::span<const Text> pieces, bool slashes_wanted, Encoding source);

// A word that is no line of the text.
std::string heredoc_terminator(std::span<const Text> pieces);

// In plain Ruby, whatever an experiment adds to defs/keywords.
bool is_ruby_keyword(std::string_view name);

// Whether `name:` and `:name` need no quotes.
bool is_plain_label(Text name, Encoding source);
bool is_plain_symbol(Text name, Encoding source);

}  // namespace rubynode::internal
