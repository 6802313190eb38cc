#include "syntax/lex_context.hpp"

namespace rubynode::internal {

LexContext::LexContext() {
  constexpr std::size_t kUsualDepth = 32;
  frames_.reserve(kUsualDepth);
  frames_.push_back({{0, 0}, Opener::program});
}

Opener LexContext::close_bracket() {
  // An endless method is still open here, as in `private(def a = 1)`.
  while (frame().kind == Opener::keyword) frames_.pop_back();
  const Opener kind = frame().kind;
  if (kind != Opener::program) frames_.pop_back();
  return kind;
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
  frame().in_method_head = true;
}

void LexContext::end_parameters() {
  frame().in_method_head = false;
  begin_statement(EXPR_BEG | EXPR_LABEL);
}

// In `private def a = b do end`, the block is still that of `private`.
void LexContext::begin_endless_body() {
  frame().in_method_head = false;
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

}  // namespace rubynode::internal
