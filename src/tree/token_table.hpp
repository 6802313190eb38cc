#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "rubynode/range.hpp"

namespace rubynode::internal {

// A token as it stands in the source.
struct SourceToken {
  Range range;
  // Its name in parse.y: `keyword_end`, `tIDENTIFIER`, `'('`, `'\n'`.
  std::string_view kind;

  [[nodiscard]] bool is_line_break() const { return kind == "'\\n'"; }
};

// The tokens of a program in the order of the source. They do not overlap, and none is empty. Comments are
// not tokens, and a line break is one only where it could end a statement.
class TokenTable {
 public:
  TokenTable() = default;
  // `tokens` are in the order of scanning. Each of `heredoc_bodies` includes its terminator.
  TokenTable(std::vector<SourceToken> tokens, std::vector<Range> heredoc_bodies);

  [[nodiscard]] std::span<const SourceToken> all() const { return tokens_; }
  // Those that lie wholly inside the range.
  [[nodiscard]] std::span<const SourceToken> within(Range range) const;

  // Each of these four is null if there is no such token.
  [[nodiscard]] const SourceToken* beginning_at(std::uint32_t offset) const;
  [[nodiscard]] const SourceToken* ending_at(std::uint32_t offset) const;
  // The neighbours of an offset as the grammar sees them: line breaks are skipped, and so are the heredoc
  // bodies that interrupt the code. After `<<A.`, the next token is the method's name below the body.
  [[nodiscard]] const SourceToken* after(std::uint32_t offset) const;
  [[nodiscard]] const SourceToken* before(std::uint32_t offset) const;

 private:
  using Iterator = std::vector<SourceToken>::const_iterator;

  [[nodiscard]] Iterator first_beginning_from(std::uint32_t offset) const;
  [[nodiscard]] Iterator first_ending_after(std::uint32_t offset) const;

  std::vector<SourceToken> tokens_;
  // Bodies nest, so the two orders differ.
  std::vector<Range> bodies_by_begin_;
  std::vector<Range> bodies_by_end_;
};

}  // namespace rubynode::internal
