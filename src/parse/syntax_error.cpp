#include "parse/syntax_error.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/ascii.hpp"
#include "parse/notes.hpp"

namespace rubynode::internal {
namespace {

// `'(' of an operand` is typed as `(`.
std::string_view as_typed(std::string_view name) {
  if (name == "'\\n'") return "end of line";
  const std::size_t open = name.find('\'');
  return open == std::string_view::npos ? name : name.substr(open, name.rfind('\'') + 1 - open);
}

// A token that stands for a template's markup.
std::string describe_markup(const Unexpected& token, const Source& source) {
  if (token.kind != tIDENTIFIER) return token.kind == '=' ? "'<%='" : "'%>'";
  const std::string_view rest = source.text().substr(token.range.end);
  if (rest.starts_with('=')) return "'<%='";
  return rest.starts_with(';') ? "text before this tag" : "text";
}

std::string describe(const Unexpected& token, const Document& document) {
  const Source& source = document.source;
  if (document.is_markup(token.range.begin) && token.kind != '\n') return describe_markup(token, source);
  constexpr std::size_t kLongestQuoted = 40;
  const std::string_view text = source.text(token.range);
  const bool printable = std::all_of(text.begin(), text.end(), [](char c) { return ' ' < c && c <= '~'; });
  const bool is_quote = text == "'" || text == "\"" || token.kind == tSTRING_CONTENT;
  if (text.empty() || text.size() > kLongestQuoted || !printable || is_quote)
    return std::string(as_typed(token.name));
  return '\'' + std::string(text) + '\'';
}

std::string expectations(std::span<const std::string_view> names) {
  // A longer list of what could have come helps nobody.
  constexpr std::size_t kMostExpected = 4;
  if (names.size() > kMostExpected) return "";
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

}  // namespace

void report_unexpected(const Unexpected& token, Document& document, const LexContext& lex,
                       const Scanner& scanner) {
  document.diagnostics.report(Error::unexpected_token, shown_range(token, document.source),
                              describe(token, document) + expectations(token.expected));
  add_notes(token, document, lex, scanner);
}

}  // namespace rubynode::internal
