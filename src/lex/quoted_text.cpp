#include "base/ascii.hpp"
#include "base/hex.hpp"
#include "lex/quote_scanner.hpp"

namespace rubynode::internal {

void QuoteScanner::check_encoding() {
  const Encoding encoding = document_.source.encoding();
  const auto valid = static_cast<std::uint32_t>(encoding.valid_length(cursor_.text()));
  if (valid == cursor_.range().size()) return;
  const std::uint32_t offset = cursor_.range().begin + valid;
  document_.diagnostics.report(Error::invalid_byte, {offset, offset + 1}, encoding.name());
}

void QuoteScanner::wide_text() {
  check_encoding();
  note_encoding(quotes_.back(), false);
  text();
}

// `\u` makes a string UTF-8, and so it cannot also hold wide characters of another encoding.
void QuoteScanner::note_encoding(OpenLiteral& quote, bool unicode) {
  const bool mixed_before = quote.has_unicode_escape && quote.has_own_wide_bytes;
  (unicode ? quote.has_unicode_escape : quote.has_own_wide_bytes) = true;
  const Encoding encoding = document_.source.encoding();
  if (!mixed_before && quote.has_unicode_escape && quote.has_own_wide_bytes && encoding != Encoding::kUtf8) {
    document_.diagnostics.report(Error::mixed_encodings, cursor_.range(), encoding.name());
  }
}

Literal* QuoteScanner::take_text(const OpenLiteral& quote) {
  Encoding encoding = quote.has_unicode_escape ? Encoding::kUtf8 : document_.source.encoding();
  if (encoding == Encoding::kAscii && quote.has_own_wide_bytes) encoding = Encoding::kBinary;
  return document_.arena.make<Literal>(text_.take(document_.arena), Literal::Kind::string, encoding);
}

void QuoteScanner::add_escape(OpenLiteral& quote, const Escape& escape) {
  if (escape.error) document_.diagnostics.report(*escape.error, cursor_.range());
  if (!is_ascii(escape.bytes)) note_encoding(quote, escape.code_points > 0);
  text_.add(cursor_.range(), escape.bytes);
}

Token QuoteScanner::escape() {
  if (quotes_.back().close == '\\') return raw_escape();
  // Alone, the backslash stands before a wide character, which means itself.
  add_escape(quotes_.back(), cursor_.range().size() == 1 ? Escape{} : decode_escape(cursor_.text()));
  return kNoToken;
}

Token QuoteScanner::raw_escape() {
  const OpenLiteral& quote = quotes_.back();
  const char c = cursor_.text().back();
  const bool quotes_it =
      c == '\\' || c == quote.close || c == quote.open || (quote.is_word_list && is_space(c));
  if (!quotes_it || quote.close == '\\') {
    cursor_.keep(1);
    return punctuation();
  }
  text_.add(cursor_.range(), {&c, 1});
  if (c == '\n') next_line();
  return kNoToken;
}

// Escapes are left for the regexp engine, except those that it would not read as Ruby does.
Token QuoteScanner::regexp_escape() {
  constexpr std::string_view kSpecialInRegexps = "$)*+.>?]^|}";
  const OpenLiteral& quote = quotes_.back();
  const char letter = cursor_.text()[1];
  if (quote.close == '\\' ||
      (letter == quote.close && kSpecialInRegexps.find(letter) == std::string_view::npos)) {
    return raw_escape();
  }
  const bool is_key = letter == 'c' || letter == 'C' || letter == 'M';
  if (is_key || letter == 'x') {
    const Escape escape = decode_escape(cursor_.text());
    if (escape.error) document_.diagnostics.report(*escape.error, cursor_.range());
    if (is_key && !escape.error) {
      std::string spelled = "\\x";
      append_hex(spelled, static_cast<unsigned char>(escape.bytes.front()), 2);
      text_.add(cursor_.range(), spelled);
      return kNoToken;
    }
  }
  text();
  return kNoToken;
}

Token QuoteScanner::escaped_line_break() {
  const OpenLiteral& quote = quotes_.back();
  if (quote.is_word_list || quote.close == '\\' || quote.close == '\n') return raw_escape();
  if (quote.close == kNoDelimiter) heredocs_.back().continued = true;
  text_.add(cursor_.range(), "");
  next_line();
  return kNoToken;
}

Token QuoteScanner::character() {
  const std::string_view written = cursor_.text().substr(1);
  OpenLiteral quote = {cursor_.range(), Mode::code};
  if (!is_ascii(written.back()) && written.size() <= 2) {
    const std::uint32_t begin = cursor_.range().end - 1;
    const std::size_t length = document_.source.encoding().char_length(cursor_.from(begin));
    cursor_.keep(written.size() + std::max<std::size_t>(length, 1));
    if (!cursor_.ahead().empty() && is_word_char(cursor_.ahead().front()) && written.size() == 1) {
      cursor_.keep(1);  // a name follows, so this is the `?` of a ternary
      lex_.expect(EXPR_VALUE);
      return '?';
    }
    check_encoding();
    text_.add({begin, cursor_.range().end});
  } else if (written.starts_with('\\')) {
    Escape escape = decode_escape(written);
    if (!escape.error && written[1] == 'u' && escape.code_points != 1)
      escape.error = Error::not_one_character;
    add_escape(quote, escape);
    if (written.ends_with('\n')) cursor_.skip_heredocs();
  } else {
    text_.add({cursor_.range().end - 1, cursor_.range().end});
  }
  value_.text = take_text(quote);
  lex_.expect(EXPR_END);
  return tCHAR;
}

}  // namespace rubynode::internal
