#pragma once

#include "context/scanned_token.hpp"
#include "lex/code_scanner.hpp"
#include "lex/cursor.hpp"
#include "lex/quote_scanner.hpp"

namespace rubynode::internal {

// The lexer as the parser sees it. The members are named as the actions in lexer.l use them.
class Scanner {
 public:
  Scanner(Document& document, LexContext& context, const Scopes& scopes, bool strict)
      : lex(context),
        cursor(document.source),
        quote(document, cursor, lex, value_),
        code(document, cursor, lex, scopes, quote, value_, strict) {
    reserve(document);
  }

  // Scans a token, and leaves its value and its range in the two places below.
  Token advance() {
    lex.begin_token();
    return scan(cursor.flex());
  }
  [[nodiscard]] SemanticValue& value() { return value_; }
  [[nodiscard]] Location& location() { return cursor.location(); }
  // `advance`, which also notes what the token was scanned in. Only those who list tokens pay for that.
  Token advance(Situation& situation);

  // For scanning a token again, apart from its program.
  void start_at(std::uint32_t offset) { cursor.seek(offset); }
  void assume_assignable_before(std::uint32_t offset) { code.set_assignable_end(offset); }

  [[nodiscard]] Delimiters last_literal() const { return quote.last_literal(); }
  [[nodiscard]] bool is_inside_literal_begun(Range where) const {
    return quote.is_inside_literal_begun(where);
  }

 private:
  static void reserve(Document& document);
  // Generated from lexer.l.
  Token scan(void* yyscanner);

  SemanticValue value_;
  LexContext& lex;
  Cursor cursor;
  QuoteScanner quote;
  CodeScanner code;
};

}  // namespace rubynode::internal
