#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/source.hpp"
#include "context/scanned_token.hpp"

namespace rubynode::internal {

// Says why the lexer read a token as it did. It knows no rule of lexer.l: it has the lexer scan the token
// again with one circumstance changed at a time, and names those that make a difference.
class Reasons {
 public:
  // Makes text in the source's encoding fit to be shown.
  using Show = std::function<std::string(std::string_view)>;

  Reasons(const Source& source, std::span<const ScannedToken> tokens, Show show)
      : source_(source), tokens_(tokens), show_(std::move(show)) {}

  // A sentence; empty for a token that would be read the same way anywhere.
  [[nodiscard]] std::string of(std::size_t index) const;

  // The text in backquotes, cut short if it is long.
  [[nodiscard]] std::string quoted(std::string_view text) const;

 private:
  // "the state after `p` is EXPR_CMDARG"
  [[nodiscard]] std::string state_before(std::size_t index) const;

  const Source& source_;
  std::span<const ScannedToken> tokens_;
  Show show_;
};

}  // namespace rubynode::internal
