#pragma once

#include <cstdint>
#include <string_view>

#include "base/encoding.hpp"

namespace rubynode::internal {

struct Name {
  std::string_view text;
  // Dense within one symbol table, so that a vector can stand in for a hash map.
  std::uint32_t index;
  // US-ASCII unless the text has other bytes.
  Encoding encoding;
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
#define NAME(identifier, text) {text, static_cast<std::uint32_t>(Index::identifier), Encoding::kAscii},
#include "names.def"
#undef NAME
};

#define NAME(identifier, text) \
  inline constexpr Symbol identifier = &kAll[static_cast<std::uint32_t>(Index::identifier)];
#include "names.def"
#undef NAME

}  // namespace names
}  // namespace rubynode::internal
