#include "parse/token_stream.hpp"

namespace rubynode::internal {

Lookahead TokenStream::next() {
  Lookahead token = {};
  if (!held_.empty()) {
    token = held_.back();
    held_.pop_back();
    plain_ = held_.empty() && !record_ && !written_;
    return token;
  }
  Situation before = {};
  token.kind =
      record_ ? scanner_.next(token.value, token.range, before) : scanner_.next(token.value, token.range);
  if (token.kind == END_OF_INPUT || token.kind == YYerror) return token;
  // The parser is told that a heredoc ends where its opener does.
  const Range written = token.kind == tSTRING_END ? scanner_.last_literal().terminator : token.range;
  if (written_ && written.size() > 0) written_->push_back({written, token_name(token.kind)});
  if (record_) {
    record_->push_back({token_name(token.kind), written, lex_.state(), before});
  }
  return token;
}

void TokenStream::put_back(const Lookahead& token) {
  held_.push_back(token);
  plain_ = false;
}

}  // namespace rubynode::internal
