#include "parse/token_stream.hpp"

namespace rubynode::internal {

Token TokenStream::next_held_or_recorded(SemanticValue& value, Range& range) {
  if (!held_.empty()) {
    const Lookahead token = held_.back();
    held_.pop_back();
    plain_ = held_.empty() && !record_ && !written_;
    value = token.value;
    range = token.range;
    return token.kind;
  }
  const auto is_token = [](Token kind) { return kind != END_OF_INPUT && kind != YYerror; };
  // The parser is told that a heredoc ends where its opener does.
  const auto written = [&](Token kind) {
    return kind == tSTRING_END ? scanner_.last_literal().terminator : range;
  };
  if (record_) {
    Situation before = {};
    const Token kind = scanner_.next(value, range, before);
    if (is_token(kind)) record_->push_back({token_name(kind), written(kind), lex_.state(), before});
    return kind;
  }
  const Token kind = scanner_.next(value, range);
  const SourceToken token = {written(kind), is_token(kind) ? token_name(kind) : ""};
  if (!token.kind.empty() && token.range.size() > 0) written_->push_back(token);
  return kind;
}

void TokenStream::put_back(const Lookahead& token) {
  held_.push_back(token);
  plain_ = false;
}

}  // namespace rubynode::internal
