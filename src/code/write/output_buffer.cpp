#include "code/write/output_buffer.hpp"

#include <algorithm>
#include <utility>

#include "base/ascii.hpp"
#include "code/model/comments.hpp"

namespace rubynode::internal::code {
namespace {

constexpr std::string_view kBlanks = " \t";

std::string_view without_return(std::string_view line) {
  return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

void trim_end(std::string& text) { text.erase(text.find_last_not_of(kBlanks) + 1); }

std::size_t line_count(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

void append_lines(std::string& out, std::string_view lines, std::string_view line_break) {
  for (std::size_t end = 0; (end = lines.find('\n')) != lines.npos; lines.remove_prefix(end + 1))
    out.append(without_return(lines.substr(0, end))).append(line_break);
  out += lines;
}

}  // namespace

std::string Shift::apply(std::string_view line) const {
  if (to.starts_with(from)) return to.substr(from.size()).append(line);
  if (from.starts_with(to))
    return std::string(
        line.substr(std::min({from.size() - to.size(), line.find_first_not_of(kBlanks), line.size()})));
  return line.starts_with(from) ? to + std::string(line.substr(from.size())) : std::string(line);
}

OutputBuffer::OutputBuffer(const Origin* home, Purpose purpose)
    : home_(home), line_break_(home ? home->line_break() : "\n"), comments_(home, purpose) {}

void OutputBuffer::copy(const Origin& origin, Range range, const Shift& shift, const CommentFilter& keeps) {
  if (const std::uint32_t start = origin.document()->source.start();
      range.begin < start && range.end >= start) {
    finished_ += origin.text({0, start});
    range.begin = start;
  }
  // A literal can end with the line break that a heredoc's body follows.
  if (!is_in_heredoc()) range.begin = std::min(origin.after_heredocs(range.begin), range.end);
  separate(origin.text(range));
  while (range.begin < range.end) range.begin = copy_line(origin, range, shift, keeps);
}

// Returns where the next line begins.
std::uint32_t OutputBuffer::copy_line(const Origin& origin, Range rest, const Shift& shift,
                                      const CommentFilter& keeps) {
  const auto line_end = [&](std::uint32_t offset) {
    const std::size_t found = origin.text({offset, rest.end}).find('\n');
    return found == std::string_view::npos ? rest.end : offset + static_cast<std::uint32_t>(found);
  };
  std::uint32_t end = line_end(rest.begin);
  const bool has_return = end < rest.end && origin.text({rest.begin, end}).ends_with('\r');
  Range code = {rest.begin, end - (has_return ? 1 : 0)};
  const std::span<const Range> comments =
      is_in_heredoc() ? std::span<const Range>() : origin.comments_in(code);
  const bool is_kept = comments.empty() || !keeps || keeps(comments.front());
  const bool stands_alone = !comments.empty() && origin.begins_line(comments.front().begin);
  if (stands_alone && (!is_kept || origin.text(comments.front()).starts_with('='))) {
    end = std::min(line_end(std::min(comment_text(origin, comments.front()).end, rest.end)) + 1, rest.end);
    if (is_kept) add_finished(origin.text({rest.begin, end}), &origin == home_);
    return end;
  }
  if (stands_alone) {
    put(origin.text(code));
    is_comment_ = true;
    if (&origin == home_) comments_.directives().note_alone(comments.front());
  } else if (!comments.empty() && (!is_kept || origin.quoting_at(comments.front().begin) == Quoted::no)) {
    put_commented_code(origin, code.begin, comments.front(), is_kept);
  } else {
    put_code(origin, code);
  }
  if (end == rest.end) return end;
  const Quoted quoted = origin.quoting_at(end);
  const bool goes_on = quoted == Quoted::words || (comments.empty() && origin.text(code).ends_with('\\'));
  const Break usual = goes_on ? Break::continued : Break::between_tokens;
  break_line(&origin == home_ ? origin.text({code.end, end + 1}) : line_break_,
             quoted == Quoted::text ? Break::verbatim : usual, shift);
  return origin.after_heredocs(end + 1);
}

void OutputBuffer::put_commented_code(const Origin& origin, std::uint32_t begin, Range comment,
                                      bool is_kept) {
  const std::uint32_t blanks = std::max(begin, origin.blanks_before(comment.begin));
  put_code(origin, {begin, blanks});
  if (is_kept)
    comments_.add(origin, comment, LineComments::Side::beside,
                  std::string(origin.text({blanks, comment.begin})));
}

void OutputBuffer::put_code(const Origin& origin, Range code) {
  put(origin.text(code));
  if (&origin == home_ && !is_in_heredoc() && !is_comment_) comments_.directives().note_code(code);
  for (const Heredoc& heredoc : origin.heredocs_opened_in(code))
    add_heredoc(origin.text({heredoc.body.begin, heredoc.terminator.end}), &origin == home_);
}

void OutputBuffer::print(std::string_view text, Break kind, const Shift& shift) {
  separate(text);
  for (std::size_t end = 0; (end = text.find('\n')) != text.npos; text.remove_prefix(end + 1)) {
    put(text.substr(0, end));
    break_line(line_break_, kind, shift);
  }
  put(text);
}

void OutputBuffer::close_heredoc() {
  const Sheet body = std::move(sheets_.back());
  sheets_.pop_back();
  add_heredoc(body.text, true);
  due_shift_.reset();
}

void OutputBuffer::add_heredoc(std::string_view body, bool has_own_line_breaks) {
  Sheet& sheet = sheets_.back();
  has_own_line_breaks ? void(sheet.heredocs += body) : append_lines(sheet.heredocs, body, line_break_);
  sheet.heredoc_lines += line_count(body);
  // The terminator of the last heredoc in a file may have no line break.
  if (sheet.heredocs.ends_with('\n')) return;
  sheet.heredocs += line_break_;
  ++sheet.heredoc_lines;
  lent_line_break_ = home_ && !home_->text().ends_with('\n');
}

void OutputBuffer::end_statement() {
  const std::string_view text = sheets_.back().text;
  // `?,` and `$:` are whole tokens.
  const bool is_token = text.size() >= 2 && (text[text.size() - 2] == '?' || text[text.size() - 2] == '$');
  for (const std::string_view end : {"..", ":", ",", " *", " **", " &"})
    open_end_ |= !is_token && text.ends_with(end);
}

std::string_view OutputBuffer::line() {
  if (const std::optional<Shift> shift = std::exchange(due_shift_, std::nullopt))
    sheets_.back().text += shift->apply("");
  return sheets_.front().text;
}

std::string OutputBuffer::indentation() {
  const std::string_view text = line();
  return std::string(text.substr(0, text.find_first_not_of(kBlanks)));
}

bool OutputBuffer::at_line_start() {
  return !is_in_heredoc() && sheets_.front().text.find_first_not_of(kBlanks) == std::string::npos;
}

std::string OutputBuffer::finish() {
  take_queued_comments(true);
  const bool has_heredocs = !sheets_.front().heredocs.empty();
  finish_line(has_heredocs ? line_break_ : "");
  if (lent_line_break_ && finished_.ends_with(line_break_))
    finished_.resize(finished_.size() - line_break_.size());
  return std::move(finished_);
}

// `if(a)` must not become `ifb`, nor `-a` become `--b`.
void OutputBuffer::separate(std::string_view next) {
  std::string& text = sheets_.back().text;
  if (text.empty() || next.empty()) return;
  const bool doubles_sign = text.back() == next.front() && (text.back() == '+' || text.back() == '-');
  if (doubles_sign || (is_word_char(text.back()) && is_word_char(next.front()))) text += ' ';
}

void OutputBuffer::put(std::string_view piece) {
  if (piece.empty()) return;
  if (const std::size_t code = due_break_ ? piece.find_first_not_of(" \t,") : piece.npos;
      code != piece.npos) {
    const std::string indentation = *std::exchange(due_break_, std::nullopt);
    put(piece.substr(0, code));
    break_line(true);
    put(indentation);
    piece.remove_prefix(code);
  }
  if (piece.find_first_not_of(kBlanks) != piece.npos) tidy_ = open_end_ = false;
  const std::optional<Shift> shift = std::exchange(due_shift_, std::nullopt);
  sheets_.back().text += shift ? shift->apply(piece) : piece;
}

void OutputBuffer::drop_separator() {
  std::string& text = sheets_.back().text;
  if (text.ends_with("; ") && !text.ends_with("$; ") && !text.ends_with("?; ")) text.resize(text.size() - 2);
}

void OutputBuffer::break_line(bool is_between_tokens) {
  trim_end(sheets_.back().text);
  if (!is_between_tokens) sheets_.back().text += " \\";
  break_line(line_break_, is_between_tokens ? Break::between_tokens : Break::continued, {});
}

void OutputBuffer::break_line(std::string_view line_break, Break kind, const Shift& shift) {
  Sheet& sheet = sheets_.back();
  if (open_end_ && tidy_) trim_end(sheet.text);
  if (std::exchange(open_end_, false)) sheet.text += ';';
  if (kind == Break::between_tokens && !is_in_heredoc()) {
    take_queued_comments(false);
    finish_line(line_break);
  } else {
    sheet.text.append(line_break).append(std::exchange(sheet.heredocs, {}));
    const std::size_t lines = 1 + std::exchange(sheet.heredoc_lines, 0);
    if (!is_in_heredoc()) finished_lines_ += lines;
    if (!is_in_heredoc()) comments_.directives().continue_line();
  }
  tidy_ = false;
  due_break_.reset();
  due_shift_ = kind != Break::verbatim && shift.from != shift.to ? std::optional(shift) : std::nullopt;
}

void OutputBuffer::finish_line(std::string_view line_break) {
  Sheet sheet = std::exchange(sheets_.front(), {});
  const std::size_t width = sheet.text.find_first_not_of(kBlanks);
  const bool has_code = width != std::string::npos && !std::exchange(is_comment_, false);
  const LineComments::Arrangement comments =
      comments_.end_line(std::string_view{sheet.text}.substr(0, width), has_code);
  if (tidy_ || (width == std::string::npos && !comments.beside.empty())) trim_end(sheet.text);
  const bool vanishes = tidy_ && sheet.text.empty() && comments.beside.empty();
  add_finished(comments.above, false);
  finished_.append(sheet.text).append(comments.beside);
  if (!vanishes) add_finished(line_break.empty() && !comments.below.empty() ? line_break_ : line_break, true);
  add_finished(sheet.heredocs, true);
  add_finished(comments.below, false);
}

void OutputBuffer::add_finished(std::string_view lines, bool has_own_line_breaks) {
  has_own_line_breaks ? void(finished_ += lines) : append_lines(finished_, lines, line_break_);
  finished_lines_ += line_count(lines);
}

// Those whose lines have come. An `=begin` block takes lines of its own, so it follows the line before it.
void OutputBuffer::take_queued_comments(bool all) {
  for (; !queued_.empty(); queued_ = queued_.subspan(1)) {
    const Source& source = home_->document()->source;
    const Range comment = queued_.front();
    const bool is_block = home_->text(comment).starts_with('=');
    const auto line = static_cast<std::size_t>(source.line(comment.begin) - source.first_line());
    if (!all && line > finished_lines_ + (is_block ? 1 : 0)) return;
    if (at_line_start() && !comments_.has_beside()) sheets_.front().text = home_->indentation(comment.begin);
    comments_.add(*home_, comment, is_block ? LineComments::Side::below : LineComments::Side::beside, " ");
  }
}

}  // namespace rubynode::internal::code
