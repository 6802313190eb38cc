#include "code/write/page.hpp"

#include <algorithm>
#include <utility>

#include "base/ascii.hpp"

namespace rubynode::internal::code {
namespace {

constexpr std::string_view kBlanks = " \t";

void append_shifted(std::string& out, std::string_view line, const Shift& shift) {
  const std::string_view to = shift.to;
  if (to.starts_with(shift.from)) {
    out += to.substr(shift.from.size());
  } else if (shift.from.starts_with(to)) {
    line.remove_prefix(
        std::min({shift.from.size() - to.size(), line.find_first_not_of(kBlanks), line.size()}));
  } else if (line.starts_with(shift.from)) {
    out += to;
    line.remove_prefix(shift.from.size());
  }
  out += line;
}

std::string_view without_return(std::string_view line) {
  return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

}  // namespace

Page::Page(const Origin* home) : home_(home), line_break_(home ? home->line_break() : "\n") {}

void Page::copy(const Origin& origin, Range range, const Shift& shift) {
  // A literal can end with the line break that a heredoc's body follows.
  if (sheets_.size() == 1) range.begin = std::min(origin.after_heredocs(range.begin), range.end);
  separate(origin.text(range));
  for (std::uint32_t at = range.begin; at < range.end;) {
    const std::string_view rest = origin.text({at, range.end});
    const std::string_view line = rest.substr(0, rest.find('\n'));
    const std::uint32_t end = at + static_cast<std::uint32_t>(line.size());
    const std::string_view code = end < range.end ? without_return(line) : line;
    put(code);
    for (const Heredoc& heredoc : origin.heredocs_opened_in({at, end})) {
      const std::string_view body = origin.text({heredoc.body.begin, heredoc.terminator.end});
      std::string& waiting = sheets_.back().heredocs;
      &origin == home_ ? void(waiting += body) : append_lines(waiting, body);
      end_terminator();
    }
    if (end == range.end) return;
    const Break usual = code.ends_with('\\') ? Break::continued : Break::between_tokens;
    break_line(&origin == home_ ? rest.substr(code.size(), line.size() + 1 - code.size()) : line_break_,
               origin.is_verbatim(end) ? Break::verbatim : usual, shift);
    at = origin.after_heredocs(end + 1);
  }
}

void Page::print(std::string_view text, const Shift& shift) {
  separate(text);
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
    put(text.substr(0, end));
    break_line(line_break_, Break::between_tokens, shift);
  }
  put(text);
}

void Page::print_verbatim(std::string_view text) {
  separate(text);
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
    put(text.substr(0, end));
    break_line(line_break_, Break::verbatim, {});
  }
  put(text);
}

void Page::close_heredoc() {
  const Sheet body = std::move(sheets_.back());
  sheets_.pop_back();
  sheets_.back().heredocs += body.text;
  end_terminator();
  shift_is_due_ = false;
}

void Page::comment_above(std::string_view line, const Shift& shift) {
  std::string shifted;
  if (line.starts_with('=')) {
    append_lines(shifted, line);
  } else {
    append_shifted(shifted, without_return(line), shift);
  }
  if (!shifted.ends_with('\n')) shifted += line_break_;
  sheets_.front().text.insert(code_line_start(), shifted);
  code_line_start_ += shifted.size();
}

void Page::comment_below(std::string_view comment) {
  if (!comment.starts_with('=')) below_ += indentation();
  append_lines(below_, without_return(comment));
  if (!below_.ends_with('\n')) below_ += line_break_;
}

void Page::end_statement() {
  const std::string_view text = sheets_.back().text;
  // `?,` and `$:` are whole tokens.
  const bool is_token = text.size() >= 2 && (text[text.size() - 2] == '?' || text[text.size() - 2] == '$');
  for (const std::string_view end : {"..", ":", ",", " *", " **", " &"})
    open_end_ |= !is_token && text.ends_with(end);
}

std::string Page::indentation() {
  if (std::exchange(shift_is_due_, false)) append_shifted(sheets_.back().text, "", shift_);
  const std::string& text = sheets_.front().text;
  const std::size_t start = code_line_start();
  return text.substr(start, text.find_first_not_of(kBlanks, start) - start);
}

bool Page::at_line_start() {
  return sheets_.size() == 1 &&
         sheets_.front().text.find_first_not_of(kBlanks, code_line_start()) == std::string::npos;
}

std::string Page::finish() {
  std::string& text = sheets_.front().text;
  if (!sheets_.front().heredocs.empty() || !below_.empty())
    break_line(line_break_, Break::between_tokens, {});
  if (tidy_ && beside_.empty()) text.erase(text.find_last_not_of(kBlanks) + 1);
  if (lent_line_break_ && text.ends_with(line_break_)) text.resize(text.size() - line_break_.size());
  return std::move(text += beside_);
}

// That of the last heredoc in a file may have no line break.
void Page::end_terminator() {
  if (sheets_.back().heredocs.ends_with('\n')) return;
  sheets_.back().heredocs += line_break_;
  lent_line_break_ = home_ && !home_->text().ends_with('\n');
}

// `if(a)` must not become `ifb`.
void Page::separate(std::string_view next) {
  std::string& text = sheets_.back().text;
  const bool after_mark = sheets_.size() == 1 && text == Source::kByteOrderMark;
  if (!text.empty() && !next.empty() && is_word_char(text.back()) && is_word_char(next.front()) &&
      !after_mark)
    text += ' ';
}

void Page::put(std::string_view piece) {
  if (piece.empty()) return;
  if (piece.find_first_not_of(kBlanks) != std::string_view::npos) tidy_ = open_end_ = false;
  std::string& text = sheets_.back().text;
  std::exchange(shift_is_due_, false) ? append_shifted(text, piece, shift_) : void(text += piece);
}

void Page::break_line(std::string_view line_break, Break kind, const Shift& shift) {
  Sheet& sheet = sheets_.back();
  const bool takes_comments = kind == Break::between_tokens && sheets_.size() == 1;
  const bool tidy = std::exchange(tidy_, false) && takes_comments;
  if (tidy) sheet.text.erase(sheet.text.find_last_not_of(kBlanks) + 1);
  if (std::exchange(open_end_, false)) sheet.text += ';';
  if (takes_comments) sheet.text += std::exchange(beside_, {});
  if (!tidy || sheet.text.size() > code_line_start()) sheet.text += line_break;
  sheet.text += std::exchange(sheet.heredocs, {});
  if (takes_comments) {
    sheet.text += std::exchange(below_, {});
    code_line_start_ = sheet.text.size();
  }
  shift_is_due_ = kind != Break::verbatim && shift.from != shift.to;
  if (shift_is_due_) shift_ = shift;
}

// With the page's own line breaks.
void Page::append_lines(std::string& out, std::string_view lines) const {
  for (std::size_t end = 0; (end = lines.find('\n')) != std::string_view::npos; lines.remove_prefix(end + 1))
    out.append(without_return(lines.substr(0, end))).append(line_break_);
  out += lines;
}

std::size_t Page::code_line_start() {
  if (code_line_start_ == 0 && sheets_.front().text.starts_with(Source::kByteOrderMark))
    code_line_start_ = Source::kByteOrderMark.size();
  return code_line_start_;
}

}  // namespace rubynode::internal::code
