#include <algorithm>

#include "lex/quote_scanner.hpp"

namespace rubynode::internal {
namespace {

std::size_t column_after(std::size_t column, char space) {
  constexpr std::size_t kTabWidth = 8;
  return space == '\t' ? (column / kTabWidth + 1) * kTabWidth : column + 1;
}

bool at_line_end(std::string_view rest) {
  return rest.empty() || rest.starts_with('\n') || rest.starts_with("\r\n");
}

}  // namespace

Token QuoteScanner::open_heredoc() {
  check_encoding();
  std::string_view name = cursor_.text().substr(2);
  const bool squiggly = name.starts_with('~');
  const bool indented = squiggly || name.starts_with('-');
  if (indented) name.remove_prefix(1);
  const char quote = name.front();
  if (quote == '"' || quote == '\'' || quote == '`') name = name.substr(1, name.size() - 2);

  const Range opener = cursor_.range();
  const std::uint32_t body = cursor_.enter_heredoc();
  heredocs_.push_back({.name = name,
                       .index = document_.heredocs.size(),
                       .indented = indented,
                       .squiggly = squiggly,
                       .first_indented_line = indented_lines_.size()});
  document_.heredocs.push_back({opener, {body, body}, {body, body}});
  quotes_.push_back({opener, quote == '\'' ? Mode::raw_heredoc : Mode::heredoc});
  cursor_.set_mode(Mode::heredoc_line);
  value_.quoting = quote == '\'' ? Mark::heredoc | Mark::single_quoted : Mark::heredoc;
  return quote == '`' ? tXSTRING_BEG : tSTRING_BEG;
}

// The match is the line's indentation.
Token QuoteScanner::begin_heredoc_line() {
  OpenHeredoc& heredoc = heredocs_.back();
  const std::string_view indentation = cursor_.text();
  if (at_terminator()) return text_.empty() ? close_heredoc() : content();

  if (heredoc.squiggly) {
    // Each indented line is a token, so that `dedent` can cut its start off.
    if (!indentation.empty() && !text_.empty()) return content();
    if (!indentation.empty()) text_indent_ = indentation.size();
    if (!at_line_end(cursor_.ahead())) {
      std::size_t width = 0;
      for (const char space : indentation) width = column_after(width, space);
      heredoc.least_indent = std::min(heredoc.least_indent, width);
    }
  }
  heredoc.continued = false;
  if (!indentation.empty()) text();
  resume();
  return kNoToken;
}

bool QuoteScanner::at_terminator() const {
  const OpenHeredoc& heredoc = heredocs_.back();
  const Range indentation = cursor_.range();
  if (heredoc.continued || indentation.begin == cursor_.size()) return false;
  // A quoted name may itself start with spaces.
  const std::string_view start = heredoc.name.substr(0, indentation.size());
  const auto own_spaces = static_cast<std::uint32_t>(std::min(start.find_first_not_of(" \t"), start.size()));
  const std::string_view line =
      cursor_.from(heredoc.indented ? indentation.end - own_spaces : indentation.begin);
  return line.starts_with(heredoc.name) && at_line_end(line.substr(heredoc.name.size()));
}

Token QuoteScanner::close_heredoc() {
  Heredoc& heredoc = document_.heredocs[heredocs_.back().index];
  heredoc.body.end = cursor_.range().begin;
  heredoc.terminator = {heredoc.body.end, cursor_.next_line(heredoc.body.end)};
  last_literal_ = {heredoc.opener, heredoc.terminator};
  dedent(heredocs_.back());
  heredocs_.pop_back();
  quotes_.pop_back();

  cursor_.leave_heredoc(heredoc.opener, heredoc.terminator.end);
  cursor_.set_range(heredoc.opener);
  cursor_.set_mode(Mode::code);
  lex_.expect(EXPR_END);
  return tSTRING_END;
}

// The parser holds these literals, but reads none of them before the heredoc ends.
void QuoteScanner::dedent(const OpenHeredoc& heredoc) {
  const std::size_t width = heredoc.least_indent == kNoIndent ? 0 : heredoc.least_indent;
  for (; indented_lines_.size() > heredoc.first_indented_line; indented_lines_.pop_back()) {
    auto [literal, length] = indented_lines_.back();
    for (std::size_t column = 0; length > 0; --length) {
      column = column_after(column, literal->text.front());
      if (column > width) break;
      literal->text.remove_prefix(1);
    }
  }
}

}  // namespace rubynode::internal
