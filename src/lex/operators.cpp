#include "base/ascii.hpp"
#include "lex/code_scanner.hpp"
#include "tree/extensions.hpp"

namespace rubynode::internal {

Token CodeScanner::reject(Error error) {
  if (cursor_.mode() == Mode::embedded_variable) quote_.resume();
  document_.diagnostics.report(error, cursor_.range(), cursor_.text());
  if (cursor_.text() == "\\") document_.diagnostics.note(Note::stray_backslash, cursor_.range());
  return YYerror;
}

Token CodeScanner::spell(std::string_view text, Token token) {
  note_spelling(document_, cursor_.range(), text);
  return token;
}

Token CodeScanner::shorter_operator(Token kind, Symbol name) {
  cursor_.keep(name->text.size());
  return binary(kind, name);
}

// A bar may open a block's parameters, and so a label may follow.
Token CodeScanner::bar() {
  return name_operator('|', names::bit_or, lex_.in(EXPR_FNAME | EXPR_DOT) ? EXPR_ARG : EXPR_BEG | EXPR_LABEL);
}

// After `return` or `break`, an operand may come but need not.
Token CodeScanner::two_bars() {
  if (lex_.in(EXPR_MID)) return binary(tOROP, names::logical_or);
  cursor_.keep(1);
  return bar();
}

// As a parameter in `def foo ...`, it is whole at the end of the line.
Token CodeScanner::ellipsis(Token kind) {
  const bool is_parameter = lex_.frame().in_method_head && lex_.in(EXPR_ENDFN | EXPR_LABEL) &&
                            !lex_.in(EXPR_END) && cursor_.behind() != ')';
  return is_parameter ? token(tBDOT3, EXPR_ENDARG) : token(kind, EXPR_BEG);
}

Token CodeScanner::lambda() {
  ++lex_.frame().lambdas;
  return token(tLAMBDA, EXPR_ENDFN);
}

Token CodeScanner::begin_symbol() {
  value_.quoting = {};
  return token(tSYMBEG, EXPR_FNAME);
}

// In `x (1)`, the space makes a command of `x` even if it is a local.
Token CodeScanner::open_arguments() {
  const bool after_local = lex_.state() == (EXPR_END | EXPR_LABEL);
  return after_local && is_space(cursor_.behind()) ? open(tLPAREN_ARG, Opener::argument_parenthesis)
                                                   : open('(', Opener::parenthesis);
}

Token CodeScanner::open_hash() {
  return lex_.frame().lambdas > 0 ? open_block() : open(tLBRACE, Opener::brace);
}

Token CodeScanner::open_block() {
  Token kind = lex_.in(EXPR_ENDARG) ? Token{tLBRACE_ARG} : '{';
  if (lex_.frame().lambdas > 0) {
    --lex_.frame().lambdas;
    kind = tLAMBEG;
  }
  lex_.open_bracket(Opener::brace, cursor_.range());
  lex_.begin_statement();
  return kind;
}

Token CodeScanner::close_parenthesis() {
  const auto closed = lex_.close_bracket(Opener::parenthesis, Opener::argument_parenthesis);
  return token(closed ? ')' : Token{tUNMATCHED},
               closed == Opener::argument_parenthesis ? EXPR_ENDARG : EXPR_ENDFN);
}

Token CodeScanner::close_bracket() {
  const auto closed = lex_.close_bracket(Opener::array, Opener::index);
  if (closed == Opener::index) assignable_end_ = cursor_.range().end;
  return token(closed ? ']' : Token{tUNMATCHED}, EXPR_END);
}

Token CodeScanner::close_brace() {
  const auto closed = lex_.close_bracket(Opener::brace, Opener::interpolation);
  if (closed == Opener::interpolation) return quote_.end_interpolation();
  return token(closed ? '}' : Token{tUNMATCHED}, EXPR_END);
}

}  // namespace rubynode::internal
