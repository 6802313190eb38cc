#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "code/model/origin.hpp"

namespace rubynode::internal::code {

// How the lines of a text move: those that were indented by `from` are to be indented by `to`.
struct Shift {
  std::string_view from;
  std::string to;
};

// Collects pieces of source and new text. Whatever a piece is put beside, the bodies of its heredocs follow
// the next line break, comments come where a comment can, and the lines inside literals stay as they are.
class Page {
 public:
  // `home` gives the line break; null for "\n".
  explicit Page(const Origin* home);

  void copy(const Origin& origin, Range range, const Shift& shift);
  // Its line breaks lie between tokens.
  void print(std::string_view text, const Shift& shift);
  // Its line breaks belong to a literal.
  void print_verbatim(std::string_view text);

  // Between these comes the body of a heredoc whose opener has been written.
  void open_heredoc() { sheets_.emplace_back(); }
  void close_heredoc();

  // A whole line before the present one, or after it, or the end of it.
  void comment_above(std::string_view line, const Shift& shift);
  void comment_below(std::string_view comment);
  void comment_beside(std::string_view text) { beside_ += text; }

  // If nothing more comes on this line, it loses its trailing blanks, and itself if it has nothing else.
  void tidy_line() { tidy_ = true; }

  // If the line ends here, and with a token such as `..` that would take the next for its operand, it gets a
  // `;`.
  void end_statement();

  // Of the present line.
  std::string indentation();
  bool at_line_start();

  std::string finish();

 private:
  // The program, or the body of a heredoc.
  struct Sheet {
    std::string text;
    std::string heredocs;
  };

  enum class Break : std::uint8_t { between_tokens, continued, verbatim };

  void end_terminator();
  void separate(std::string_view next);
  void put(std::string_view piece);
  void break_line(std::string_view line_break, Break kind, const Shift& shift);
  void append_lines(std::string& out, std::string_view lines) const;
  std::size_t code_line_start();

  const Origin* home_;
  std::string_view line_break_;
  std::vector<Sheet> sheets_ = {{}};
  // After the last line break before which a comment could stand.
  std::size_t code_line_start_ = 0;
  // For the line that is about to begin.
  Shift shift_;
  bool shift_is_due_ = false;
  bool tidy_ = false;
  bool open_end_ = false;
  bool lent_line_break_ = false;
  std::string beside_;
  std::string below_;
};

}  // namespace rubynode::internal::code
