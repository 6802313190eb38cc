#include "lex/token.hpp"

#include <array>

namespace rubynode::internal {
namespace {

constexpr std::size_t kAsciiSize = 128;

constexpr auto kQuotedCharacters = [] {
  std::array<std::array<char, 3>, kAsciiSize> quoted{};
  for (std::size_t code = 0; code < quoted.size(); ++code)
    quoted[code] = {'\'', static_cast<char>(code), '\''};
  return quoted;
}();

}  // namespace

std::string_view token_name(Token token) {
  switch (token) {
#define TOKEN(name) \
  case name:        \
    return #name;
#include "tokens.def"
#undef TOKEN
    case '\n': return "'\\n'";
    default: {
      const auto& quoted = kQuotedCharacters.at(static_cast<std::size_t>(token));
      return {quoted.data(), quoted.size()};
    }
  }
}

}  // namespace rubynode::internal
