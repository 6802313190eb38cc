#include "base/ascii.hpp"
#include "lex/code_scanner.hpp"

namespace rubynode::internal {

Symbol CodeScanner::intern(std::string_view text) {
  const Encoding encoding = document_.source.encoding();
  const Symbol name = document_.symbols.intern_lasting(text, encoding);
  if (name->encoding != Encoding::kAscii) [[unlikely]] {
    quote_.check_encoding();
  }
  return name;
}

Token CodeScanner::word() {
  const std::string_view text = cursor_.text();
  if (!lex_.in(EXPR_DOT)) {
    if (const Keyword* keyword = find_keyword(text)) return reserved_word(*keyword);
  }
  const Symbol name = intern(text);
  value_.word = {name, cursor_.range()};

  Token kind = tIDENTIFIER;
  if (text.back() == '?' || text.back() == '!') {
    kind = tFID;
  } else if (is_ascii(text.front()) ? is_upper(text.front()) : name->encoding.starts_with_capital(text)) {
    kind = tCONSTANT;
  }
  if (lex_.in(EXPR_FNAME)) return token(kind, EXPR_ENDFN);
  if (kind != tFID) assignable_end_ = cursor_.range().end;

  // A local takes no arguments, so what follows it is an operator: `x -1`, `x /2`, `x [1]`.
  if (kind == tIDENTIFIER && !lex_.in(EXPR_DOT) && (scopes_.find(name) || parameter_number(name) != 0)) {
    return token(kind, EXPR_END | EXPR_LABEL);
  }
  if (lex_.in(EXPR_END_ANY)) return token(kind, EXPR_END);
  return token(kind, lex_.begins_statement() ? EXPR_CMDARG : EXPR_ARG);
}

// Where no label can stand, the colon is that of a ternary or a symbol: `a ? b:c`.
Token CodeScanner::label_or_word() {
  const std::string_view name = cursor_.text().substr(0, cursor_.range().size() - 1);
  if (!lex_.label_possible()) {
    cursor_.keep(name.size());
    return word();
  }
  value_.word = {intern(name), cursor_.range()};
  return token(tLABEL, EXPR_ARG | EXPR_LABELED);
}

Token CodeScanner::reserved_word(const Keyword& keyword) {
  if (lex_.in(EXPR_FNAME)) return name_operator(keyword.keyword, intern(cursor_.text()), EXPR_ENDFN);

  // Where no operand can start, a word that has a modifier form is that modifier.
  if (keyword.modifier != keyword.keyword && !lex_.in(EXPR_BEG | EXPR_LABELED | EXPR_CLASS)) {
    lex_.after_modifier(cursor_.range());
    return keyword.modifier;
  }
  // `self++` gets the message of `self += 1`.
  if (keyword.keyword == keyword_self) assignable_end_ = cursor_.range().end;

  const Token kind = keyword.keyword == keyword_do ? kind_of_do() : keyword.keyword;
  if (keyword.state == EXPR_BEG) {
    lex_.begin_statement();
  } else {
    lex_.expect(keyword.state);
  }
  return kind;
}

Token CodeScanner::kind_of_do() {
  LexContext::Frame& frame = lex_.frame();
  if (frame.lambdas > 0) {
    --frame.lambdas;
    return keyword_do_LAMBDA;
  }
  if (frame.in_condition) return keyword_do_cond;
  return frame.commands > 0 ? keyword_do_block : keyword_do;
}

Token CodeScanner::variable(Token kind) {
  value_.word = {intern(cursor_.text()), cursor_.range()};
  if (cursor_.mode() == Mode::embedded_variable) quote_.resume();
  if (lex_.in(EXPR_FNAME)) return token(kind, EXPR_ENDFN);
  if (kind != tNTH_REF && kind != tBACK_REF) assignable_end_ = cursor_.range().end;
  return token(kind, EXPR_END);
}

// `$-` takes one character, of however many bytes.
Token CodeScanner::option_variable() {
  const std::size_t length = document_.source.encoding().char_length(cursor_.from(cursor_.range().end - 1));
  cursor_.keep(2 + std::max<std::size_t>(length, 1));
  return variable(tGVAR);
}

// As a name, in `:$1` or `alias $& $x`, it is a global like any other.
Token CodeScanner::match_variable(Token kind) { return variable(lex_.in(EXPR_FNAME) ? tGVAR : kind); }

}  // namespace rubynode::internal
