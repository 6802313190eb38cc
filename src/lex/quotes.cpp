#include <algorithm>

#include "base/ascii.hpp"
#include "lex/quote_scanner.hpp"

namespace rubynode::internal {
namespace {

// 0 for a letter that is no option.
std::uint8_t regexp_option_for(char letter) {
  switch (letter) {
    case 'i': return regexp_option::ignore_case;
    case 'x': return regexp_option::extended;
    case 'm': return regexp_option::multiline;
    case 'o': return regexp_option::once;
    case 'n': return regexp_option::no_encoding;
    case 'e': return regexp_option::euc_jp;
    case 's': return regexp_option::windows_31j;
    case 'u': return regexp_option::utf8;
    default: return 0;
  }
}

}  // namespace

Token QuoteScanner::open(Token kind, Mode mode, Marks marks, char delimiter) {
  quotes_.push_back({.opener = cursor_.range(), .mode = mode, .close = delimiter});
  cursor_.set_mode(mode);
  value_.quoting = marks;
  return kind;
}

Token QuoteScanner::open_string() {
  const Token kind = cursor_.text().back() == '"'
                         ? open(tSTRING_BEG, Mode::double_quoted, {}, '"')
                         : open(tSTRING_BEG, Mode::single_quoted, Mark::single_quoted, '\'');
  quotes_.back().may_be_label = lex_.label_possible();
  return kind;
}

Token QuoteScanner::open_symbol() {
  return cursor_.text().back() == '"' ? open(tSYMBEG, Mode::double_quoted, Mark::double_quoted, '"')
                                      : open(tSYMBEG, Mode::single_quoted, Mark::single_quoted, '\'');
}

Token QuoteScanner::open_shell_command() { return open(tXSTRING_BEG, Mode::percent, {}, '`'); }

Token QuoteScanner::open_regexp() { return open(tREGEXP_BEG, Mode::regexp, {}, '/'); }

Token QuoteScanner::open_percent() {
  const char type = cursor_.text()[1];
  const char delimiter = cursor_.text().back();
  const Marks raw = Mark::percent | Mark::single_quoted;
  const Token kind = [&] {
    switch (type) {
      case 'q': return open(tSTRING_BEG, Mode::raw_percent, raw, delimiter);
      case 'w': return open(tQWORDS_BEG, Mode::raw_percent, raw, delimiter);
      case 'i': return open(tQSYMBOLS_BEG, Mode::raw_percent, raw, delimiter);
      case 's': return open(tSYMBEG, Mode::raw_percent, raw, delimiter);
      case 'W': return open(tWORDS_BEG, Mode::percent, Mark::percent, delimiter);
      case 'I': return open(tSYMBOLS_BEG, Mode::percent, Mark::percent | Mark::double_quoted, delimiter);
      case 'x': return open(tXSTRING_BEG, Mode::percent, Mark::percent, delimiter);
      case 'r': return open(tREGEXP_BEG, Mode::regexp, Mark::percent, delimiter);
      default: return open(tSTRING_BEG, Mode::percent, Mark::percent, delimiter);
    }
  }();

  OpenLiteral& quote = quotes_.back();
  quote.is_word_list = to_lower(type) == 'w' || to_lower(type) == 'i';
  if (const std::size_t bracket = std::string_view("([{<").find(delimiter);
      bracket != std::string_view::npos) {
    quote.open = delimiter;
    quote.close = std::string_view(")]}>")[bracket];
  }
  if (delimiter == '\n') cursor_.skip_heredocs();
  return kind;
}

Token QuoteScanner::punctuation() {
  OpenLiteral& quote = quotes_.back();
  const char c = cursor_.text().back();
  if (c == quote.close) {
    if (quote.depth == 0) return close();
    --quote.depth;
  } else if (c == quote.open) {
    ++quote.depth;
  } else if (quote.is_word_list && is_space(c)) {
    return word_separator();
  }
  text();
  return kNoToken;
}

Token QuoteScanner::line_break() {
  const OpenLiteral& quote = quotes_.back();
  if (quote.close == '\n' || quote.is_word_list) {
    const Token kind = punctuation();
    // Text that was still waiting, or the end of a word, comes first, and the line break is scanned again.
    if (kind != tSTRING_CONTENT && kind != tWORD_SEP) cursor_.skip_heredocs();
    return kind;
  }
  // Of a CRLF, only the LF is text.
  text_.add({cursor_.range().end - 1, cursor_.range().end});
  next_line();
  return kNoToken;
}

void QuoteScanner::next_line() {
  cursor_.skip_heredocs();
  if (quotes_.back().close == kNoDelimiter) cursor_.set_mode(Mode::heredoc_line);
}

// The gathered text as a token. The match is given back, and comes again after it.
Token QuoteScanner::content() {
  cursor_.keep(0);
  cursor_.set_range(text_.range());
  quotes_.back().in_word = true;
  Literal* const literal = take_text(quotes_.back());
  if (text_indent_ != 0) indented_lines_.push_back({literal, std::exchange(text_indent_, 0)});
  value_.text = literal;
  return tSTRING_CONTENT;
}

Token QuoteScanner::word_separator() {
  if (!text_.empty()) return content();
  if (!std::exchange(quotes_.back().in_word, false)) return kNoToken;
  cursor_.keep(0);
  return tWORD_SEP;
}

Token QuoteScanner::close() {
  if (!text_.empty()) return content();
  const OpenLiteral quote = quotes_.back();
  if (quote.is_word_list && quote.in_word) return word_separator();

  quotes_.pop_back();
  cursor_.set_mode(Mode::code);
  lex_.expect(EXPR_END);
  last_literal_ = {quote.opener, cursor_.range()};
  if (quote.mode == Mode::regexp) return close_regexp();
  if (quote.may_be_label && cursor_.ahead().starts_with(':') && !cursor_.ahead().starts_with("::")) {
    cursor_.keep(2);
    lex_.expect(EXPR_ARG | EXPR_LABELED);
    return tLABEL_END;
  }
  return tSTRING_END;
}

Token QuoteScanner::close_regexp() {
  // After a line break as the delimiter, letters are the next line's.
  const std::string_view ahead = cursor_.text().ends_with('\n') ? "" : cursor_.ahead();
  const std::string_view letters(ahead.begin(), std::find_if_not(ahead.begin(), ahead.end(), is_alpha));
  cursor_.keep(cursor_.range().size() + letters.size());

  std::uint8_t options = 0;
  for (const char letter : letters) {
    const std::uint8_t option = regexp_option_for(letter);
    if (option == 0) {
      document_.diagnostics.report(Error::unknown_regexp_option, cursor_.range(), {&letter, 1});
      break;
    }
    if ((option & regexp_option::encoding_mask) != 0) options &= ~regexp_option::encoding_mask;
    options |= option;
  }
  value_.regexp_options = options;
  return tREGEXP_END;
}

Token QuoteScanner::unterminated() {
  const OpenLiteral quote = quotes_.back();
  quotes_.pop_back();
  if (quote.close == kNoDelimiter) {
    document_.diagnostics.report(Error::unterminated_heredoc, quote.opener, heredocs_.back().name);
    heredocs_.pop_back();
  } else {
    const Error error = quote.is_word_list ? Error::unterminated_list : Error::unterminated_string;
    document_.diagnostics.report(quote.mode == Mode::regexp ? Error::unterminated_regexp : error,
                                 quote.opener);
  }
  text_.take(document_.arena);
  cursor_.keep(0);
  cursor_.set_mode(Mode::code);
  return YYerror;
}

bool QuoteScanner::is_inside_literal_begun(Range where) const {
  auto quote = quotes_.rbegin();
  // The last token may have opened one.
  if (quote != quotes_.rend() && quote->opener.begin == where.end) ++quote;
  return quote != quotes_.rend() && quote->opener.begin >= where.begin;
}

Token QuoteScanner::begin_interpolation() {
  if (quotes_.back().close == '#') return begin_variable();
  if (!text_.empty()) return content();
  quotes_.back().in_word = true;
  lex_.open_bracket(Opener::interpolation, cursor_.range());
  lex_.begin_statement();
  cursor_.set_mode(Mode::code);
  return tSTRING_DBEG;
}

Token QuoteScanner::end_interpolation() {
  resume();
  return tSTRING_DEND;
}

Token QuoteScanner::begin_variable() {
  if (quotes_.back().close == '#') {
    cursor_.keep(1);
    return close();
  }
  if (!text_.empty()) return content();
  quotes_.back().in_word = true;
  lex_.expect(EXPR_BEG);
  cursor_.set_mode(Mode::embedded_variable);
  return tSTRING_DVAR;
}

}  // namespace rubynode::internal
