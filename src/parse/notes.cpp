#include "parse/notes.hpp"

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "base/look_alikes.hpp"
#include "parse/indentation.hpp"

namespace rubynode::internal {
namespace {

template <typename T>
bool is_one_of(T value, std::initializer_list<T> choices) {
  return std::find(choices.begin(), choices.end(), value) != choices.end();
}

class Explainer {
 public:
  Explainer(const Unexpected& token, Document& document, const LexContext& lex)
      : token_(token),
        document_(document),
        source_(document.source),
        diagnostics_(document.diagnostics),
        lex_(lex),
        // An opening bracket has a frame by now.
        frame_(lex.frame_before(token.range)) {}

  void explain() {
    if (look_alike() || lone_carriage_return()) return;
    unclosed();
    if (!modifier()) broken_rule();
  }

 private:
  bool note(Note note, Range range) {
    diagnostics_.note(note, range, source_.text(range));
    return true;
  }

  [[nodiscard]] std::size_t indentation(Range range) const { return indentation_at(source_, range.begin); }
  [[nodiscard]] bool expects(std::string_view name) const {
    return std::ranges::count(token_.expected, name) > 0;
  }

  bool look_alike() {
    const bool is_name = is_one_of<Token>(token_.kind, {tIDENTIFIER, tCONSTANT, tFID, tLABEL});
    if (!is_name || source_.encoding() != Encoding::kUtf8) return false;
    for (const auto& [character, name] : kLookAlikes) {
      const std::size_t index = source_.text(token_.range).find(character);
      if (index == std::string_view::npos) continue;
      const auto begin = static_cast<std::uint32_t>(token_.range.begin + index);
      diagnostics_.note(Note::look_alike, {begin, static_cast<std::uint32_t>(begin + character.size())},
                        name);
      return true;
    }
    return false;
  }

  // Such a file is one long line.
  bool lone_carriage_return() {
    constexpr std::size_t kLongestFirstLine = 1000;
    const Range line = source_.line_range(token_.range.begin);
    if (line.begin != source_.start() || line.end + 1 < source_.text().size()) return false;
    const std::size_t index = source_.text().substr(0, kLongestFirstLine).find('\r');
    if (index == std::string_view::npos || index + 1 >= line.end) return false;
    const auto begin = static_cast<std::uint32_t>(index);
    return note(Note::lone_carriage_return, {begin, begin + 1});
  }

  void unclosed() {
    if (frame_.kind == Opener::program || document_.is_markup(frame_.opener.begin)) return;
    const bool in_brackets = frame_.kind != Opener::keyword;
    const bool outdented =
        starts_line(source_, token_.range.begin) && indentation(token_.range) <= indentation(frame_.opener);
    const bool leaves_brackets = in_brackets && (token_.kind == keyword_end || outdented);
    if (token_.kind != END_OF_INPUT && token_.kind != tUNMATCHED && !leaves_brackets) return;
    note(Note::unclosed, frame_.opener);
    if (token_.kind == END_OF_INPUT && !in_brackets && !document_.is_erb()) stolen_end();
  }

  // A missing `end` makes each later one close something further in than it was meant to.
  bool stolen_end() {
    for (const auto& [opener, end] : lex_.closed_bodies()) {
      if (opener.begin <= frame_.opener.begin || !starts_line(source_, end)) continue;
      if (indentation_at(source_, end) < indentation(opener)) return note(Note::misaligned_end, opener);
      if (source_.text({0, opener.end}).ends_with("else if")) return note(Note::else_if, opener);
    }
    return false;
  }

  // On one line, or laid out as the start of a construct that the token goes on with.
  bool modifier() {
    const Range word = lex_.last_modifier();
    if (word.size() == 0 ||
        !is_one_of<Token>(token_.kind, {keyword_then, keyword_else, keyword_elsif, keyword_end, keyword_do}))
      return false;
    const std::uint32_t next_line = source_.line_range(word.begin).end + 1;
    const bool laid_out = next_line < token_.range.begin && word.begin >= frame_.opener.begin &&
                          indentation(word) == indentation(token_.range) &&
                          indentation_at(source_, next_line) > indentation(word);
    return (token_.range.begin < next_line || laid_out) && note(Note::read_as_modifier, word);
  }

  // Rules that the grammar itself enforces, and so has no message for.
  bool broken_rule() {
    if (token_.kind == keyword_BEGIN) return note(Note::nested_begin_block, token_.range);
    if (token_.kind == keyword_else && expects("'end'") &&
        is_one_of<std::string_view>(source_.text(frame_.opener), {"begin", "def", "do", "class", "module"}))
      return note(Note::else_without_rescue, frame_.opener);
    const bool after_operand = expects("'+'") && !expects("name");
    return after_operand &&
           is_one_of<Token>(token_.kind, {tDOT2, tDOT3, tCMP, tEQ, tEQQ, tNEQ, tMATCH, tNMATCH}) &&
           note(Note::not_associative, token_.range);
  }

  const Unexpected& token_;
  const Document& document_;
  const Source& source_;
  Diagnostics& diagnostics_;
  const LexContext& lex_;
  const LexContext::Frame& frame_;
};

}  // namespace

bool follows_runaway_string(Range token, const Source& source, const Scanner& scanner) {
  const auto [opener, terminator] = scanner.last_literal();
  return terminator.size() == 1 && terminator.end == token.begin &&
         source.text(opener) == source.text(terminator) &&
         source.line(opener.begin) != source.line(terminator.begin);
}

void add_notes(const Unexpected& token, Document& document, const LexContext& lex, const Scanner& scanner) {
  if (follows_runaway_string(token.range, document.source, scanner))
    return document.diagnostics.note(Note::runaway_string, scanner.last_literal().opener);
  Explainer(token, document, lex).explain();
}

}  // namespace rubynode::internal
