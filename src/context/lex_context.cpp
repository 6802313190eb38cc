#include "context/lex_context.hpp"

namespace rubynode::internal {

LexContext::LexContext() {
  constexpr std::size_t kUsualDepth = 32;
  frames_.reserve(kUsualDepth);
  closed_bodies_.reserve(8 * kUsualDepth);
  frames_.push_back({{0, 0}, Opener::program});
}

std::optional<Opener> LexContext::close_bracket(Opener one, Opener other) {
  // An endless method is still open here, as in `private(def a = 1)`.
  while (frame().is_endless) frames_.pop_back();
  const Opener kind = frame().kind;
  if (kind != one && kind != other) return std::nullopt;
  last_closed_bracket_ = frame().opener.begin;
  frames_.pop_back();
  return kind;
}

void LexContext::restore(ExprState state, bool begins_statement, Frame innermost) {
  state_ = state;
  next_begins_statement_ = begins_statement;
  innermost.kind = Opener::program;
  innermost.is_endless = false;
  frames_ = {innermost};
}

void LexContext::close_body(Range end) {
  if (frame().kind != Opener::keyword) return;
  closed_bodies_.push_back({frame().opener, end.begin});
  frames_.pop_back();
}

void LexContext::close(Range construct) {
  while (frame().kind != Opener::program && frame().opener.begin >= construct.begin) frames_.pop_back();
}

void LexContext::open_loop(Range keyword) {
  open_body(keyword);
  frame().in_condition = true;
}

void LexContext::open_method(Range keyword) {
  open_body(keyword);
  frame().in_condition = false;
  frame().in_method_head = true;
}

void LexContext::end_parameters() {
  frame().in_method_head = false;
  begin_statement(EXPR_BEG | EXPR_LABEL);
}

// In `private def a = b do end`, the block is still that of `private`.
void LexContext::begin_endless_body() {
  frame().in_method_head = false;
  frame().is_endless = true;
  frame().commands = frames_[frames_.size() - 2].commands;
}

std::size_t LexContext::begin_pattern() {
  state_ = EXPR_BEG | EXPR_LABEL;
  next_begins_statement_ = false;
  frame().in_pattern = true;
  return frames_.size() - 1;
}

void LexContext::end_pattern(std::size_t index) {
  if (index < frames_.size()) frames_[index].in_pattern = false;
}

const LexContext::Frame& LexContext::frame_before(Range token) const {
  return frames_[frames_.size() - (token_opened_bracket_ && frame().opener == token ? 2 : 1)];
}

std::size_t LexContext::abandon(Range statement) {
  // The token after the statement has been read, and keeps the bracket that it opened.
  std::optional<Frame> next;
  if (token_opened_bracket_ && frame().opener.begin == statement.end) {
    next = frame();
    frames_.pop_back();
  }
  std::size_t brackets = 0;
  for (; frame().kind != Opener::program && frame().opener.begin >= statement.begin; frames_.pop_back()) {
    if (frame().kind != Opener::keyword) ++brackets;
  }
  frame() = {frame().opener, frame().kind};
  if (next) frames_.push_back(*next);
  return brackets;
}

}  // namespace rubynode::internal
