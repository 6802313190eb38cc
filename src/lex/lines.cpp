#include <algorithm>

#include "base/ascii.hpp"
#include "base/features.hpp"
#include "lex/code_scanner.hpp"
#include "lex/magic_comments.hpp"

namespace rubynode::internal {

Token CodeScanner::semicolon() {
  lex_.begin_statement();
  return ';';
}

Token CodeScanner::line_break() {
  line_break_ = cursor_.range().begin;
  cursor_.begin_line(cursor_.range().end);
  if (lex_.in(EXPR_BEG | EXPR_CLASS | EXPR_FNAME | EXPR_DOT)) return kNoToken;
  if (lex_.in(EXPR_LABELED)) {
    // `def foo a:` and `in a:` are whole; in `foo a:` the value may be on the next line.
    return lex_.frame().in_method_head || lex_.frame().in_pattern ? newline_token() : kNoToken;
  }
  cursor_.set_mode(Mode::line_start);
  return kNoToken;
}

// The match is a dot or a logical operator, and one more character.
Token CodeScanner::continue_line() {
  const std::string_view sign = cursor_.text().substr(0, cursor_.range().size() - 1);
  if (sign.starts_with('a') || sign == "or" || sign == "&&" || sign == "||") {
    if (!has_feature(document_.target, Feature::leading_logical))
      report_missing(document_.diagnostics, Feature::leading_logical, document_.target,
                     {cursor_.range().begin, cursor_.range().end - 1});
    // In `or:a`, the word is no label.
    lex_.expect(EXPR_END);
  }
  return continue_statement();
}

Token CodeScanner::continue_statement() {
  cursor_.keep(0);
  cursor_.set_mode(Mode::code);
  return kNoToken;
}

Token CodeScanner::end_statement() {
  continue_statement();
  return newline_token();
}

Token CodeScanner::newline_token() {
  const bool crlf = line_break_ > 0 && cursor_.from(line_break_ - 1).starts_with('\r');
  cursor_.set_range({line_break_ - (crlf ? 1 : 0), line_break_ + 1});
  lex_.begin_statement();
  return '\n';
}

void CodeScanner::comment() {
  const std::uint32_t begin = cursor_.range().begin;
  cursor_.keep(cursor_.line_end(begin) - begin);
  const Range comment = {begin, cursor_.range().end - (cursor_.text().ends_with('\r') ? 1 : 0)};
  document_.comments.push_back(comment);

  const Encoding before = document_.source.encoding();
  read_magic_comment(document_, comment, extend_header(comment));
  if (document_.source.encoding() != before) cursor_.hide_trail_bytes(document_.source.encoding());
}

// Whether the comment comes before the first token.
bool CodeScanner::extend_header(Range comment) {
  if (header_end_ == kNowhere) return false;
  const auto gap = document_.source.text({std::max(header_end_, document_.source.start()), comment.begin});
  header_end_ = std::all_of(gap.begin(), gap.end(), is_space) ? comment.end : kNowhere;
  return header_end_ != kNowhere;
}

void CodeScanner::comment_line() {
  comment();
  cursor_.begin_line(std::min(cursor_.range().end + 1, cursor_.size()));
}

Token CodeScanner::begin_document() {
  if (cursor_.behind() != '\n') {
    cursor_.keep(1);
    return token('=', EXPR_BEG);
  }
  document_.comments.push_back(cursor_.range());
  cursor_.seek(cursor_.next_line(cursor_.range().end));
  cursor_.set_mode(Mode::embedded_document);
  return kNoToken;
}

Token CodeScanner::end_document() {
  Range& comment = document_.comments.back();
  comment.end = cursor_.range().end;
  extend_header(comment);
  cursor_.set_mode(Mode::code);
  return kNoToken;
}

Token CodeScanner::unterminated_document() {
  document_.diagnostics.report(Error::unterminated_document, document_.comments.back());
  cursor_.set_mode(Mode::code);
  cursor_.seek(cursor_.size());
  cursor_.set_range({document_.comments.back().begin, cursor_.size()});
  return YYerror;
}

Token CodeScanner::data_section() {
  if (cursor_.behind() != '\n') return word();
  document_.data = Range{cursor_.next_line(cursor_.range().end), cursor_.size()};
  return end_of_input();
}

// The match is given back, so that asking again gives the same answer.
Token CodeScanner::end_of_input() {
  cursor_.keep(0);
  return END_OF_INPUT;
}

}  // namespace rubynode::internal
