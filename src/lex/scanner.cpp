#include "lex/scanner.hpp"

#include <algorithm>

namespace rubynode::internal {

// Growing step by step would cost a small file a dozen allocations. The shares are a little under the usual
// ones.
void Scanner::reserve(Document& document) {
  constexpr std::size_t kLargestGuess = 24'000;
  const std::size_t size = std::min(document.source.text().size(), kLargestGuess);
  document.arena.reserve(4 * size);
  document.comments.reserve(size / 128);
}

Token Scanner::advance(Situation& situation) {
  situation.state = lex.state();
  situation.frame = lex.frame();
  situation.in_code = cursor.mode() == Mode::code;
  situation.strict = code.is_strict();
  const std::uint32_t assignable_end = code.assignable_end();

  const Token token = advance();
  situation.begins_statement = lex.begins_statement();
  situation.follows_assignable = cursor.range().begin == assignable_end;
  situation.is_local = token == tIDENTIFIER && code.is_local(value_.word.name);
  return token;
}

}  // namespace rubynode::internal
