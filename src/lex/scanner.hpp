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
        code(document, cursor, lex, scopes, quote, value_, strict) {}

  Token next(SemanticValue& value, Range& range) {
    lex.begin_token();
    const Token token = scan(cursor.flex());
    value = value_;
    range = cursor.range();
    return token;
  }

  // For `explain`: asked after a token, these cost the scanning of it nothing. The first is in lexer.l.
  [[nodiscard]] StartCondition last_start_condition() const;
  [[nodiscard]] bool may_step() const { return code.may_step(); }

  [[nodiscard]] Delimiters last_literal() const { return quote.last_literal(); }
  [[nodiscard]] bool is_inside_literal_begun(Range where) const {
    return quote.is_inside_literal_begun(where);
  }

 private:
  // Generated from lexer.l.
  Token scan(void* yyscanner);

  SemanticValue value_;
  LexContext& lex;
  Cursor cursor;
  QuoteScanner quote;
  CodeScanner code;
};

}  // namespace rubynode::internal
