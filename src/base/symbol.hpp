#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "base/encoding.hpp"

namespace rubynode::internal {

// The first 16 bytes of a name, and zeros after a shorter one. Nearly all names are compared by this alone.
using NameKey = std::array<std::uint64_t, 2>;

constexpr NameKey key_of(std::string_view text) {
  std::array<char, sizeof(NameKey)> bytes = {};
  for (std::size_t at = 0; at < text.size() && at < bytes.size(); ++at) bytes[at] = text[at];
  return std::bit_cast<NameKey>(bytes);
}

// What the lexer works out about a word, once, however often the word occurs.
struct WordClass {
  enum class Kind : std::uint8_t { unknown, identifier, numbered_parameter, constant, method_name };

  Kind kind = Kind::unknown;
  // The lexer's number for a reserved word, and otherwise 0.
  std::uint8_t keyword = 0;
};

struct Name {
  std::string_view text;
  // Dense within one symbol table, so that a vector can stand in for a hash map.
  std::uint32_t index;
  // US-ASCII unless the text has other bytes.
  Encoding encoding;
  // Only a SymbolTable sets these.
  WordClass word_class = {};
  NameKey key = {};
};

// Within one tree, equal names are the same Symbol.
using Symbol = const Name*;

namespace names {

enum class Index : std::uint32_t {
#define NAME(identifier, text) identifier,
#include "names.def"
#undef NAME
};

inline constexpr Name kAll[] = {
#define NAME(identifier, text) \
  {text, static_cast<std::uint32_t>(Index::identifier), Encoding::kAscii, {}, key_of(text)},
#include "names.def"
#undef NAME
};

#define NAME(identifier, text) \
  inline constexpr Symbol identifier = &kAll[static_cast<std::uint32_t>(Index::identifier)];
#include "names.def"
#undef NAME

}  // namespace names
}  // namespace rubynode::internal
