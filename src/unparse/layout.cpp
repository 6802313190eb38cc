#include "unparse/layout.hpp"

#include <algorithm>
#include <utility>

namespace rubynode::internal {
namespace {

constexpr std::uint32_t kLineWidth = 100;
constexpr std::uint32_t kTooWide = kLineWidth + 1;
// Breaking a group this short makes no line easier to read.
constexpr std::size_t kShortGroup = 24;
constexpr std::size_t kIndentWidth = 2;
// Without a cap, the output would grow with the square of the nesting.
constexpr std::size_t kDeepestIndent = 30;
// Roughly, in the source of real programs.
constexpr std::size_t kBytesPerCue = 8;

std::string_view unbroken(Cue cue) {
  switch (cue) {
    case Cue::line:
    case Cue::blank_line:
    case Cue::separator: return "; ";
    case Cue::space:
    case Cue::fill: return " ";
    default: return "";
  }
}

}  // namespace

void Layout::reserve(std::size_t bytes) {
  text_.reserve(bytes);
  cues_.reserve(bytes / kBytesPerCue);
}

void Layout::cue(Cue cue) {
  switch (cue) {
    case Cue::line:
    case Cue::blank_line:
    case Cue::gap:
    case Cue::space:
    case Cue::separator:
    case Cue::fill: return add_break(cue);
    case Cue::open_group:
      if (on_single_line()) return;
      open_groups_.push_back({cues_.size(), position()});
      return record(cue);
    case Cue::close_group: return close_group();
    case Cue::hole: open_end_ = std::string::npos; [[fallthrough]];
    case Cue::indent:
    case Cue::dedent:
    case Cue::margin: return record(cue);
    case Cue::open_single_line: ++single_line_depth_; return;
    case Cue::close_single_line: --single_line_depth_; return;
    case Cue::open_heredoc:
      if (heredoc_depth_++ == 0) heredoc_start_ = text_.size();
      return record(cue);
    case Cue::close_heredoc:
      if (--heredoc_depth_ == 0) heredoc_bytes_ += text_.size() - heredoc_start_;
      return record(cue);
    case Cue::literal_break:
      if (heredoc_depth_ == 0) settle_widths();
      text_ += '\n';
      return record(cue);
    case Cue::open_end: open_end_ = text_.size(); return;
    case Cue::then:
      if (open_end_ == text_.size()) text_ += " then";
      return;
  }
}

void Layout::add_break(Cue cue) {
  if (on_single_line()) return text(unbroken(cue));
  if (open_end_ == text_.size() && (cue == Cue::line || cue == Cue::blank_line || cue == Cue::separator)) {
    text_ += ';';
    if (cue == Cue::separator) cue = Cue::space;
  }
  settle_widths();
  if (cue == Cue::line || cue == Cue::blank_line) broken_groups_ = open_groups_.size();
  if (cue == Cue::fill) pending_widths_.push_back({cues_.size(), position()});
  record(cue);
  text(unbroken(cue));
}

void Layout::close_group() {
  if (on_single_line()) return;
  const PendingWidth group = open_groups_.back();
  open_groups_.pop_back();
  if (broken_groups_ > open_groups_.size()) {
    broken_groups_ = open_groups_.size();
    cues_[group.cue_index].width = kTooWide;
  } else if (position() - group.start > kShortGroup) {
    pending_widths_.push_back(group);
  }
  record(Cue::close_group);
}

void Layout::settle_widths() {
  for (const PendingWidth pending : pending_widths_) {
    cues_[pending.cue_index].width =
        static_cast<std::uint32_t>(std::min<std::size_t>(position() - pending.start, kTooWide));
  }
  pending_widths_.clear();
}

class Layout::Renderer {
 public:
  explicit Renderer(std::string_view text) : text_(text) {
    buffer_.text.reserve(text.size() + text.size() / 2);
  }

  void render(const RecordedCue& recorded) {
    copy_up_to(recorded.offset);
    switch (recorded.cue) {
      case Cue::open_group:
        if (unbroken_groups_ > 0 || fits(recorded.width)) ++unbroken_groups_;
        return;
      case Cue::close_group:
        if (unbroken_groups_ > 0) --unbroken_groups_;
        return;
      case Cue::indent: ++level_; return;
      case Cue::dedent: --level_; return;
      case Cue::open_heredoc: return outer_buffers_.push_back(std::exchange(buffer_, {}));
      case Cue::close_heredoc:
        outer_buffers_.back().heredocs += buffer_.text;
        buffer_ = std::move(outer_buffers_.back());
        return outer_buffers_.pop_back();
      case Cue::margin: buffer_.text.append(margin_, ' '); return;
      case Cue::literal_break: return start_line();
      case Cue::hole: return;
      default:
        if (unbroken_groups_ == 0 && !(recorded.cue == Cue::fill && fits(recorded.width)))
          break_line(recorded.cue);
    }
  }

  [[nodiscard]] std::size_t size() const { return buffer_.text.size(); }

  std::string finish() {
    copy_up_to(text_.size());
    keep_line_as_code();
    if (!buffer_.heredocs.empty()) buffer_.text.append("\n").append(buffer_.heredocs);
    return std::move(buffer_.text);
  }

 private:
  // The program, or the body of a heredoc.
  struct OutputBuffer {
    std::string text;
    // The bodies that wait for the end of the line.
    std::string heredocs;
    std::size_t line_start = 0;
  };

  [[nodiscard]] bool fits(std::uint32_t width) const {
    return width == 0 || buffer_.text.size() - buffer_.line_start + width <= kLineWidth;
  }

  void copy_up_to(std::size_t offset) {
    if (offset > copied_) buffer_.text += text_.substr(copied_, offset - copied_);
    copied_ = offset;
  }

  void start_line() {
    if (!buffer_.heredocs.empty()) buffer_.text += std::exchange(buffer_.heredocs, {});
    buffer_.line_start = buffer_.text.size();
  }

  // A name in the first column could read as `__END__` or as a byte order mark, so it gets a space.
  void keep_line_as_code() {
    std::string_view line = buffer_.text;
    line.remove_prefix(buffer_.line_start);
    if (line == "__END__" || (buffer_.line_start == 0 && line.starts_with("\xEF\xBB\xBF")))
      buffer_.text.insert(buffer_.line_start, " ");
  }

  void break_line(Cue cue) {
    keep_line_as_code();
    copied_ += unbroken(cue).size();
    buffer_.text += '\n';
    start_line();
    if (cue == Cue::blank_line) {
      buffer_.text += '\n';
      start_line();
    }
    margin_ = std::min(level_, kDeepestIndent) * kIndentWidth;
    buffer_.text.append(margin_, ' ');
  }

  std::string_view text_;
  std::size_t copied_ = 0;
  OutputBuffer buffer_;
  std::vector<OutputBuffer> outer_buffers_;
  std::size_t level_ = 0;
  std::size_t margin_ = 0;
  std::size_t unbroken_groups_ = 0;
};

void Layout::end_program() {
  if (open_end_ == text_.size() && text_.ends_with(',')) text_ += ';';
}

std::string Layout::finish() {
  settle_widths();
  Renderer renderer(text_);
  for (const RecordedCue& recorded : cues_) {
    renderer.render(recorded);
    if (recorded.cue == Cue::hole) holes_.push_back(renderer.size());
  }
  return renderer.finish();
}

}  // namespace rubynode::internal
