#include "lex/scanner.hpp"

namespace rubynode::internal {

Token Scanner::next(SemanticValue& value, Range& range, Situation& situation) {
  situation.state = lex.state();
  situation.frame = lex.frame();
  situation.in_code = cursor.mode() == Mode::code;
  situation.strict = code.is_strict();
  const std::uint32_t assignable_end = code.assignable_end();

  const Token token = next(value, range);
  situation.begins_statement = lex.begins_statement();
  situation.follows_assignable = range.begin == assignable_end;
  situation.is_local = token == tIDENTIFIER && code.is_local(value.word.name);
  return token;
}

}  // namespace rubynode::internal
