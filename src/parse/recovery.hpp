#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "builder/builder.hpp"
#include "parse/syntax_error.hpp"
#include "parse/token_stream.hpp"

namespace rubynode::internal {

// Goes on after a syntax error. Bison unwinds to the start of the statement; this drops the rest of it, and
// keeps quiet about errors that only follow from an earlier one.
class Recovery {
 public:
  Recovery(Document& document, TokenStream& tokens, LexContext& lex, Builder& build)
      : document_(document), tokens_(tokens), lex_(lex), build_(build) {}

  void report(const Unexpected& token);
  // After the parse, drops what the lexer and the builder found in text that could not be trusted.
  void finish();

  // `unwound` is what Bison took off its stack, and `offender` the token that it holds, if any. Gives the
  // `error` node, and leaves the stream at a token that may follow a statement. Null if there is no way on.
  NODE* skip_statement(Range unwound, const Lookahead& offender);

 private:
  // The broken statement, as far as it has been dropped.
  struct BrokenStatement {
    Range range;
    std::size_t indentation;
    bool has_indented_lines = false;
  };

  [[nodiscard]] bool is_consequence(const Unexpected& token);
  [[nodiscard]] bool closes_enclosing(const BrokenStatement& statement, const Lookahead& token) const;
  [[nodiscard]] bool starts_next(const BrokenStatement& statement, const Lookahead& token) const;
  [[nodiscard]] bool is_open(const BrokenStatement& statement, const LexContext::Frame& frame) const;
  void drop(BrokenStatement& statement, const Lookahead& token, ExprState before);
  void follow_keyword(const BrokenStatement& statement, const Lookahead& token, ExprState before);
  void supply_closer(const Lookahead& end);

  Document& document_;
  TokenStream& tokens_;
  LexContext& lex_;
  Builder& build_;

  // Where the parser last went on. If it fails there again, that token is dropped too.
  std::optional<std::uint32_t> resumed_at_;
  // The opener of the frame in which the input last ended.
  std::optional<Range> last_supplied_for_;
  // Brackets given up on, whose closers may still come.
  std::size_t abandoned_brackets_ = 0;
  // An `end` was dropped that an enclosing construct may now miss.
  bool dropped_end_ = false;
  // The input has ended or can no longer be trusted.
  bool silent_ = false;
  std::optional<std::size_t> trusted_problems_;
};

}  // namespace rubynode::internal
