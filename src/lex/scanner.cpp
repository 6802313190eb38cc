#include "lex/scanner.hpp"

namespace rubynode::internal {

void Scanner::record(Token token) {
  if (token == END_OF_INPUT || token == YYerror) return;
  // The parser is told that a heredoc ends where its opener does.
  const Range range = token == tSTRING_END ? quote.last_terminator() : cursor.range();
  tokens_->push_back({token_name(token), range, lex.state()});
}

}  // namespace rubynode::internal
