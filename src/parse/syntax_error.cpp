#include "parse/syntax_error.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/ascii.hpp"
#include "parse/indentation.hpp"

namespace rubynode::internal {
namespace {

// `'(' of an operand` is typed as `(`.
std::string_view as_typed(std::string_view name) {
  if (name == "'\\n'") return "end of line";
  const std::size_t open = name.find('\'');
  return open == std::string_view::npos ? name : name.substr(open, name.rfind('\'') + 1 - open);
}

std::string describe(const Unexpected& token, const Source& source) {
  constexpr std::size_t kLongestQuoted = 40;
  const std::string_view text = source.text(token.range);
  const bool printable = std::all_of(text.begin(), text.end(), [](char c) { return ' ' < c && c <= '~'; });
  const bool is_quote = text == "'" || text == "\"" || token.kind == tSTRING_CONTENT;
  if (text.empty() || text.size() > kLongestQuoted || !printable || is_quote)
    return std::string(as_typed(token.name));
  return '\'' + std::string(text) + '\'';
}

std::string expectations(std::span<const std::string_view> names) {
  std::vector<std::string_view> shown;
  for (const std::string_view name : names) {
    // After a whole statement the list is of what may end any body, not this one.
    if (name == "end of input") return "";
    if (name == "'\\n'" && names.size() > 1) continue;
    if (std::find(shown.begin(), shown.end(), as_typed(name)) == shown.end()) shown.push_back(as_typed(name));
  }
  std::string text;
  for (const std::string_view name : shown) text.append(text.empty() ? ", expecting " : " or ").append(name);
  return text;
}

// The end of the input is shown after its last text.
Range shown_range(const Unexpected& token, const Source& source) {
  if (token.kind != END_OF_INPUT) return token.range;
  std::uint32_t end = token.range.begin;
  while (end > source.start() && is_space(source.text()[end - 1])) --end;
  return {end, end};
}

// A missing `end` makes each later one close something further in than it was meant to.
void note_misaligned_end(Document& document, const LexContext& lex) {
  const Source& source = document.source;
  for (const auto& [opener, end] : lex.closed_bodies()) {
    if (opener.begin > lex.frame().opener.begin && starts_line(source, end) &&
        indentation_at(source, end) < indentation_at(source, opener.begin)) {
      return document.diagnostics.note(Note::misaligned_end, opener, source.text(opener));
    }
  }
}

void note_unclosed(const Unexpected& token, Document& document, const LexContext& lex) {
  const Source& source = document.source;
  // An opening bracket has a frame by now.
  const LexContext::Frame& frame = lex.frame_before(token.range);
  if (frame.kind == Opener::program) return;
  const bool in_brackets = frame.kind != Opener::keyword;
  const bool leaves_brackets =
      in_brackets && (token.kind == keyword_end || (starts_line(source, token.range.begin) &&
                                                    indentation_at(source, token.range.begin) <=
                                                        indentation_at(source, frame.opener.begin)));
  if (token.kind != END_OF_INPUT && token.kind != tUNMATCHED && !leaves_brackets) return;
  document.diagnostics.note(Note::unclosed, frame.opener, source.text(frame.opener));
  if (token.kind == END_OF_INPUT && !in_brackets) note_misaligned_end(document, lex);
}

void note_modifier(const Unexpected& token, Document& document, const LexContext& lex) {
  const Range modifier = lex.last_modifier();
  const bool wants_keyword = token.kind == keyword_then || token.kind == keyword_else ||
                             token.kind == keyword_elsif || token.kind == keyword_end ||
                             token.kind == keyword_do;
  if (wants_keyword && modifier.size() > 0 &&
      document.source.line(modifier.begin) == document.source.line(token.range.begin)) {
    document.diagnostics.note(Note::read_as_modifier, modifier, document.source.text(modifier));
  }
}

}  // namespace

bool follows_runaway_string(Range token, const Source& source, const Scanner& scanner) {
  const auto [opener, terminator] = scanner.last_literal();
  return terminator.size() == 1 && terminator.end == token.begin &&
         source.text(opener) == source.text(terminator) &&
         source.line(opener.begin) != source.line(terminator.begin);
}

void report_unexpected(const Unexpected& token, Document& document, const LexContext& lex,
                       const Scanner& scanner) {
  document.diagnostics.report(Error::unexpected_token, shown_range(token, document.source),
                              describe(token, document.source) + expectations(token.expected));
  if (follows_runaway_string(token.range, document.source, scanner)) {
    return document.diagnostics.note(Note::runaway_string, scanner.last_literal().opener);
  }
  note_unclosed(token, document, lex);
  note_modifier(token, document, lex);
}

}  // namespace rubynode::internal
