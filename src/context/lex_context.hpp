#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "context/expr_state.hpp"
#include "rubynode/range.hpp"

namespace rubynode::internal {

enum class Opener : std::uint8_t {
  program,
  keyword,
  parenthesis,
  argument_parenthesis,  // foo (1)
  array,
  index,
  brace,
  interpolation,
};

// What the lexer needs to know beyond the characters: its EXPR_* state, and what is open around it.
// The lexer opens and closes brackets here, and the grammar, as `lex`, tells it the rest.
class LexContext {
 public:
  // One open bracket, or one construct that `end` will close.
  struct Frame {
    Range opener;
    Opener kind;
    // `do` ends the head of this loop.
    bool in_condition = false;
    bool in_pattern = false;
    // Between `def` and the end of its parameters.
    bool in_method_head = false;
    // A method written with `=`, which no token closes.
    bool is_endless = false;
    // Commands whose arguments are being read.
    std::uint32_t commands = 0;
    // Lambdas whose bodies have not begun.
    std::uint32_t lambdas = 0;
  };

  struct ClosedBody {
    Range opener;
    std::uint32_t end;
  };

  LexContext();

  [[nodiscard]] ExprState state() const { return state_; }
  [[nodiscard]] bool in(ExprState states) const { return (state_ & states) != 0; }
  void expect(ExprState state) { state_ = state; }

  void begin_statement(ExprState state = EXPR_BEG) {
    state_ = state;
    next_begins_statement_ = true;
  }
  // Whether the token being scanned is the first of a statement.
  [[nodiscard]] bool begins_statement() const { return begins_statement_; }
  [[nodiscard]] bool label_possible() const {
    return in(EXPR_ARG_ANY) || (in(EXPR_LABEL | EXPR_ENDFN) && !begins_statement_);
  }

  // For the lexer

  void begin_token() {
    begins_statement_ = std::exchange(next_begins_statement_, false);
    token_opened_bracket_ = false;
  }
  [[nodiscard]] Frame& frame() { return frames_.back(); }
  void open_bracket(Opener kind, Range opener) {
    frames_.push_back({opener, kind});
    token_opened_bracket_ = true;
  }
  // Closes the innermost bracket if it is of either kind, and gives its kind.
  std::optional<Opener> close_bracket(Opener one, Opener other);
  // After `rescue`, unlike the others, a label may come at once.
  void after_modifier(Range modifier, bool statement_follows) {
    last_modifier_ = modifier;
    state_ = EXPR_BEG | EXPR_LABEL;
    next_begins_statement_ = statement_follows;
  }

  // Takes up where another context was. What is open stays unknown, so no bracket can be closed.
  void restore(ExprState state, bool begins_statement, Frame innermost);

  // For the grammar

  // Even in `while begin a do`, the `do` is the loop's.
  void open_body(Range keyword) { frames_.push_back({keyword, Opener::keyword, frame().in_condition}); }
  void open_class(Range keyword) { frames_.push_back({keyword, Opener::keyword}); }
  void close_body(Range end);
  // Closes whatever was opened in `construct`, which has no closing token.
  void close(Range construct);

  void open_loop(Range keyword);
  // The loop may itself be in the condition of another.
  void end_condition() {
    frame().in_condition = frames_.size() > 1 && frames_[frames_.size() - 2].in_condition;
  }

  void open_method(Range keyword);
  void end_parameters();
  void begin_endless_body();

  // The parser has read one token beyond each of these places, and that token may have opened or closed
  // a bracket. So `begin` gives the number of the frame that it meant, and `end` takes it.
  std::size_t begin_command_args() {
    const std::size_t index = frames_.size() - (token_opened_bracket_ ? 2 : 1);
    ++frames_[index].commands;
    return index;
  }
  void end_command_args(std::size_t index) {
    if (index < frames_.size()) --frames_[index].commands;
  }
  std::size_t begin_pattern();
  void end_pattern(std::size_t index);
  // In the bracket that has just been opened.
  void continue_pattern() { frame().in_pattern = frames_[frames_.size() - 2].in_pattern; }

  // For syntax errors

  [[nodiscard]] const Frame& frame() const { return frames_.back(); }
  // The innermost frame, other than one that this last token opened.
  [[nodiscard]] const Frame& frame_before(Range token) const;
  [[nodiscard]] std::uint32_t last_closed_bracket() const { return last_closed_bracket_; }
  [[nodiscard]] Range last_modifier() const { return last_modifier_; }
  [[nodiscard]] const std::vector<ClosedBody>& closed_bodies() const { return closed_bodies_; }
  // Forgets what was begun in a broken statement, and gives the number of brackets among it.
  std::size_t abandon(Range statement);

 private:
  ExprState state_ = EXPR_BEG;
  bool begins_statement_ = true;
  bool next_begins_statement_ = true;
  bool token_opened_bracket_ = false;
  std::vector<Frame> frames_;

  // The offset of its opener.
  std::uint32_t last_closed_bracket_ = 0;
  Range last_modifier_ = {0, 0};
  std::vector<ClosedBody> closed_bodies_;
};

}  // namespace rubynode::internal
