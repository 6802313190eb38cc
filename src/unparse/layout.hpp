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

  // A group stays on its line if it fits there. Otherwise it breaks at these, which else read as shown.
  open_group,
  close_group,
  gap,        // ""
  space,      // " "
  separator,  // "; "
  fill,       // " ", and stays so as long as the next item fits

  indent,
  dedent,

  // Between these nothing breaks, and a `line` reads "; ".
  open_single_line,
  close_single_line,

  // The text between these moves behind the next line break.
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

  [[nodiscard]] std::size_t size() const { return text_.size(); }
  [[nodiscard]] bool on_single_line() const { return single_line_depth_ > 0; }

  // The text ends with a line break only if it was told to, or if it ends with a heredoc.
  [[nodiscard]] std::string finish();
  // Where each `hole` lies in that text.
  [[nodiscard]] const std::vector<std::size_t>& holes() const { return holes_; }

 private:
  class Renderer;

  struct Event {
    std::size_t offset;
    // Of a group or a `fill`: the columns that it needs, up to the next chance to break.
    std::uint32_t width;
    Cue cue;
  };

  struct Measure {
    std::size_t event;
    std::size_t start;
  };

  // The column that the text would have reached on one endless line.
  [[nodiscard]] std::size_t position() const { return text_.size() - heredoc_bytes_; }

  void record(Cue cue) { events_.push_back({text_.size(), 0, cue}); }
  void add_break(Cue cue);
  void close_group();
  void end_measures();

  std::string text_;
  std::vector<Event> events_;
  std::vector<std::size_t> holes_;
  std::vector<Measure> open_groups_;
  std::vector<Measure> measures_;
  // So many of the open groups hold a `line`, and must break.
  std::size_t broken_groups_ = 0;
  std::size_t single_line_depth_ = 0;
  std::size_t heredoc_depth_ = 0;
  std::size_t heredoc_start_ = 0;
  std::size_t heredoc_bytes_ = 0;
  std::size_t open_end_ = std::string::npos;
};

}  // namespace rubynode::internal
