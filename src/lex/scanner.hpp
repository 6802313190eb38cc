#pragma once

#include "lex/code_scanner.hpp"
#include "lex/cursor.hpp"
#include "lex/quote_scanner.hpp"
#include "syntax/scanned_token.hpp"

namespace rubynode::internal {

// The lexer as the parser sees it. The members are named as the actions in lexer.l use them.
class Scanner {
 public:
  Scanner(Document& document, LexContext& context, const Scopes& scopes, bool strict,
          std::vector<ScannedToken>* tokens)
      : tokens_(tokens),
        lex(context),
        cursor(document.source),
        quote(document, cursor, lex, value_),
        code(document, cursor, lex, scopes, quote, value_, strict) {}

  Token next(SemanticValue& value, Range& range) {
    lex.begin_token();
    const Token token = scan(cursor.flex());
    value = value_;
    range = cursor.range();
    if (tokens_) [[unlikely]] {
      record(token);
    }
    return token;
  }

 private:
  // Generated from lexer.l.
  Token scan(void* yyscanner);

  void record(Token token);

  std::vector<ScannedToken>* tokens_;
  SemanticValue value_;
  LexContext& lex;
  Cursor cursor;
  QuoteScanner quote;
  CodeScanner code;
};

}  // namespace rubynode::internal
