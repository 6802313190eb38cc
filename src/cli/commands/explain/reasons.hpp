#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "base/source.hpp"
#include "cli/format/printable.hpp"
#include "context/scanned_token.hpp"

namespace rubynode::cli {

// Puts into words what the lexer chose and what it went by, as it recorded both with each token.
class Reasons {
 public:
  Reasons(const internal::Source& source, std::span<const internal::ScannedToken> tokens, bool strict)
      : source_(source), tokens_(tokens), strict_(strict), printable_(source.encoding()) {}

  // A sentence; empty for a token that has only one meaning.
  std::string of(std::size_t index);

  // The text in backquotes, cut short if it is long.
  std::string quoted(Range range);

 private:
  std::string of_word(std::size_t index);
  std::string of_operator(std::size_t index);
  std::string why_operand(std::size_t index);
  std::string why_continuation(std::size_t index);
  std::string why_no_step(std::size_t index);
  // "the state after `p` is EXPR_CMDARG"
  std::string state_before(std::size_t index);

  const internal::Source& source_;
  std::span<const internal::ScannedToken> tokens_;
  bool strict_;
  Printable printable_;
};

}  // namespace rubynode::cli
