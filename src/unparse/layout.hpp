#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rubynode::internal {

// What the printer tells the layout between pieces of text.
enum class Cue : std::uint8_t {
  // Ends a statement or the head of a clause.
  line,
  blank_line,

  // A group stays on one line if it fits, and the four cues after these then print the text shown. In a
  // group that does not fit, they become line breaks.
  open_group,
  close_group,
  gap,        // ""
  space,      // " "
  separator,  // "; "
  fill,       // " ", which breaks only if the next item does not fit

  indent,
  dedent,

  // Between these nothing breaks, and a `line` reads "; ".
  open_single_line,
  close_single_line,

  // The text between these is a heredoc's body, and moves to after the next line break.
  open_heredoc,
  close_heredoc,
  // The indentation of the line that holds the heredoc's opener.
  margin,
  // A line break that belongs to a literal.
  literal_break,

  // The last token, as in `1..`, would take the next line for its operand.
  open_end,
  // The word `then`, if an open end needs it.
  then,

  // Text from elsewhere belongs here.
  hole,
};

// Collects text and cues, then chooses the line breaks, in time and space proportional to the text.
class Layout {
 public:
  void text(std::string_view text) { text_ += text; }
  void cue(Cue cue);
  // Makes room for a text of about this size.
  void reserve(std::size_t bytes);

  [[nodiscard]] std::size_t size() const { return text_.size(); }
  [[nodiscard]] bool on_single_line() const { return single_line_depth_ > 0; }

  // The text ends with a line break only if it was told to, or if it ends with a heredoc.
  // The end of the file does not end `a in b,`.
  void end_program();
  [[nodiscard]] std::string finish();
  // Where each `hole` lies in that text.
  [[nodiscard]] const std::vector<std::size_t>& holes() const { return holes_; }

 private:
  class Renderer;

  struct RecordedCue {
    std::size_t offset;
    // Of a group or a `fill`: the columns that it needs, up to the next chance to break.
    std::uint32_t width;
    Cue cue;
  };

  // A group or a `fill` whose width is not known yet.
  struct PendingWidth {
    std::size_t cue_index;
    std::size_t start;
  };

  // The column that the text would have reached on one endless line.
  [[nodiscard]] std::size_t position() const { return text_.size() - heredoc_bytes_; }

  void record(Cue cue) { cues_.push_back({text_.size(), 0, cue}); }
  void add_break(Cue cue);
  void close_group();
  void settle_widths();

  std::string text_;
  std::vector<RecordedCue> cues_;
  std::vector<std::size_t> holes_;
  std::vector<PendingWidth> open_groups_;
  std::vector<PendingWidth> pending_widths_;
  // How many of the open groups, from the outermost, contain a `line` and so must break.
  std::size_t broken_groups_ = 0;
  std::size_t single_line_depth_ = 0;
  std::size_t heredoc_depth_ = 0;
  std::size_t heredoc_start_ = 0;
  std::size_t heredoc_bytes_ = 0;
  std::size_t open_end_ = std::string::npos;
};

}  // namespace rubynode::internal
