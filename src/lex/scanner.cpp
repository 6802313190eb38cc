#include "lex/scanner.hpp"

namespace rubynode::internal {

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
