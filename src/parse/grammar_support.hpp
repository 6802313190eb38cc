#pragma once

// What the parser that Bison generates needs around it. Only parse.y includes this.

#include "builder/builder.hpp"
#include "builder/templates/ruby_action.hpp"
#include "parse/recovery.hpp"

// For the grammar's actions.
using namespace rubynode;
using namespace rubynode::internal;

#define YYLTYPE_IS_TRIVIAL 1

// 1,000 levels of nesting must always fit. A level takes about ten entries, and one more for each operand and
// operator that waits for it.
#define YYMAXDEPTH 50000

// An empty rule stands at the end of what comes before it.
#define YYLLOC_DEFAULT(result, parts, count)                                                     \
  (result) = Range {                                                                             \
    (count) != 0 ? YYRHSLOC(parts, 1).begin : YYRHSLOC(parts, 0).end, YYRHSLOC(parts, count).end \
  }

// The direct-coded parser reads a token's value and location where the scanner leaves them.
inline int yylex_in_place(TokenStream& tokens) { return tokens.advance(); }
inline SemanticValue& yylex_value(TokenStream& tokens) { return tokens.scanner().value(); }
inline Location& yylex_location(TokenStream& tokens) { return tokens.scanner().location(); }

inline int yylex(SemanticValue* value, Location* location, TokenStream& tokens) {
  const Token token = yylex_in_place(tokens);
  *value = yylex_value(tokens);
  *location = yylex_location(tokens);
  return token;
}

// Syntax errors go another way, so Bison calls this only when its stack is full.
inline void yyerror(const Location* location, TokenStream& /*tokens*/, LexContext& /*lex*/, Builder& build,
                    Recovery& /*recovery*/, const char* /*message*/) {
  build.error(Error::nested_too_deeply, *location);
}
