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
      open_groups_.push_back({events_.size(), position()});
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
      if (heredoc_depth_ == 0) end_measures();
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
  end_measures();
  if (cue == Cue::line || cue == Cue::blank_line) broken_groups_ = open_groups_.size();
  if (cue == Cue::fill) measures_.push_back({events_.size(), position()});
  record(cue);
  text(unbroken(cue));
}

void Layout::close_group() {
  if (on_single_line()) return;
  const Measure group = open_groups_.back();
  open_groups_.pop_back();
  if (broken_groups_ > open_groups_.size()) {
    broken_groups_ = open_groups_.size();
    events_[group.event].width = kTooWide;
  } else if (position() - group.start > kShortGroup) {
    measures_.push_back(group);
  }
  record(Cue::close_group);
}

void Layout::end_measures() {
  for (const Measure measure : measures_) {
    events_[measure.event].width =
        static_cast<std::uint32_t>(std::min<std::size_t>(position() - measure.start, kTooWide));
  }
  measures_.clear();
}

class Layout::Renderer {
 public:
  explicit Renderer(std::string_view text) : text_(text) {
    page_.text.reserve(text.size() + text.size() / 2);
  }

  void render(const Event& event) {
    copy_up_to(event.offset);
    switch (event.cue) {
      case Cue::open_group:
        if (unbroken_groups_ > 0 || fits(event.width)) ++unbroken_groups_;
        return;
      case Cue::close_group:
        if (unbroken_groups_ > 0) --unbroken_groups_;
        return;
      case Cue::indent: ++level_; return;
      case Cue::dedent: --level_; return;
      case Cue::open_heredoc: return outer_pages_.push_back(std::exchange(page_, {}));
      case Cue::close_heredoc:
        outer_pages_.back().heredocs += page_.text;
        page_ = std::move(outer_pages_.back());
        return outer_pages_.pop_back();
      case Cue::margin: page_.text.append(margin_, ' '); return;
      case Cue::literal_break: return start_line();
      case Cue::hole: return;
      default:
        if (unbroken_groups_ == 0 && !(event.cue == Cue::fill && fits(event.width))) break_line(event.cue);
    }
  }

  [[nodiscard]] std::size_t size() const { return page_.text.size(); }

  std::string finish() {
    copy_up_to(text_.size());
    keep_line_as_code();
    if (!page_.heredocs.empty()) page_.text.append("\n").append(page_.heredocs);
    return std::move(page_.text);
  }

 private:
  // The program, or the body of a heredoc.
  struct Page {
    std::string text;
    // The bodies that wait for the end of the line.
    std::string heredocs;
    std::size_t line_start = 0;
  };

  [[nodiscard]] bool fits(std::uint32_t width) const {
    return width == 0 || page_.text.size() - page_.line_start + width <= kLineWidth;
  }

  void copy_up_to(std::size_t offset) {
    if (offset > copied_) page_.text += text_.substr(copied_, offset - copied_);
    copied_ = offset;
  }

  void start_line() {
    if (!page_.heredocs.empty()) page_.text += std::exchange(page_.heredocs, {});
    page_.line_start = page_.text.size();
  }

  // At the margin, these names would mean the end of the program and a byte order mark.
  void keep_line_as_code() {
    std::string_view line = page_.text;
    line.remove_prefix(page_.line_start);
    if (line == "__END__" || (page_.line_start == 0 && line.starts_with("\xEF\xBB\xBF")))
      page_.text.insert(page_.line_start, " ");
  }

  void break_line(Cue cue) {
    keep_line_as_code();
    copied_ += unbroken(cue).size();
    page_.text += '\n';
    start_line();
    if (cue == Cue::blank_line) {
      page_.text += '\n';
      start_line();
    }
    margin_ = std::min(level_, kDeepestIndent) * kIndentWidth;
    page_.text.append(margin_, ' ');
  }

  std::string_view text_;
  std::size_t copied_ = 0;
  Page page_;
  std::vector<Page> outer_pages_;
  std::size_t level_ = 0;
  std::size_t margin_ = 0;
  std::size_t unbroken_groups_ = 0;
};

std::string Layout::finish() {
  end_measures();
  Renderer renderer(text_);
  for (const Event& event : events_) {
    renderer.render(event);
    if (event.cue == Cue::hole) holes_.push_back(renderer.size());
  }
  return renderer.finish();
}

}  // namespace rubynode::internal
