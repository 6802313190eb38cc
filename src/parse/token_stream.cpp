#include "parse/token_stream.hpp"

#include <utility>

namespace rubynode::internal {

Token TokenStream::advance_slowly() {
  if (!held_.empty()) {
    const Lookahead token = held_.back();
    held_.pop_back();
    plain_ = held_.empty() && !record_ && !written_;
    scanner_.value() = token.value;
    scanner_.location() = token.range;
    return token.kind;
  }
  Situation before = {};
  const Token kind = record_ ? scanner_.advance(before) : scanner_.advance();
  if (kind == END_OF_INPUT || kind == YYerror) return kind;
  // The parser is told that a heredoc ends where its opener does.
  const Range written = kind == tSTRING_END ? scanner_.last_literal().terminator : Range(scanner_.location());
  if (written_ && written.size() > 0) written_->push_back({written, token_name(kind)});
  if (record_) record_->push_back({token_name(kind), written, lex_.state(), before});
  return kind;
}

Lookahead TokenStream::next() {
  const SemanticValue value = scanner_.value();
  const Location location = scanner_.location();
  const Token kind = advance();
  return {kind, std::exchange(scanner_.value(), value), std::exchange(scanner_.location(), location)};
}

void TokenStream::put_back(const Lookahead& token) {
  held_.push_back(token);
  plain_ = false;
}

}  // namespace rubynode::internal
