#pragma once

#include <vector>

#include "context/scanned_token.hpp"
#include "lex/scanner.hpp"
#include "tree/token_table.hpp"

namespace rubynode::internal {

// A token with all that the parser is given for it.
struct Lookahead {
  Token kind;
  SemanticValue value;
  Range range;
};

// What the parser reads: the scanner's tokens and, after an error, those that recovery puts before them.
class TokenStream {
 public:
  // Either list may be null. `record` receives every token scanned, with the lexer's state. `written`
  // receives those that have text, for a TokenTable.
  TokenStream(Scanner& scanner, const LexContext& lex, std::vector<ScannedToken>* record,
              std::vector<SourceToken>* written)
      : scanner_(scanner), lex_(lex), record_(record), written_(written), plain_(!record && !written) {}

  // For the parser: the next token, whose value and range are then the scanner's.
  Token advance() { return plain_ ? scanner_.advance() : advance_slowly(); }
  // For recovery: the next token. What the parser was given last stays as it is.
  Lookahead next();

  // The token comes next, before any that were put back earlier.
  void put_back(const Lookahead& token);
  [[nodiscard]] Scanner& scanner() const { return scanner_; }

 private:
  Token advance_slowly();

  Scanner& scanner_;
  const LexContext& lex_;
  std::vector<ScannedToken>* record_;
  std::vector<SourceToken>* written_;
  std::vector<Lookahead> held_;
  // Nothing is held or recorded.
  bool plain_;
};

}  // namespace rubynode::internal
