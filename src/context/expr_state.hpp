#pragma once

#include <cstdint>
#include <string>

namespace rubynode::internal {

// What the lexer expects next, with MRI's names and bits; docs/lexer-states.md explains them.
enum ExprState : std::uint16_t {
  EXPR_BEG = 1U << 0U,       // an operand
  EXPR_END = 1U << 1U,       // an operator
  EXPR_ENDARG = 1U << 2U,    // an operator, after the `)` of `foo (1)`
  EXPR_ENDFN = 1U << 3U,     // an operator or parameters, after `)` or the name in a `def`
  EXPR_ARG = 1U << 4U,       // an operator or a first argument, after a method's name
  EXPR_CMDARG = 1U << 5U,    // the same, when that name began a statement
  EXPR_MID = 1U << 6U,       // an operand or the end of the line, after `return`
  EXPR_FNAME = 1U << 7U,     // a method's name, after `def` or `:`
  EXPR_DOT = 1U << 8U,       // a method's name, after a dot
  EXPR_CLASS = 1U << 9U,     // an operand but no heredoc, after `class`
  EXPR_LABEL = 1U << 10U,    // with another state: a label may come
  EXPR_LABELED = 1U << 11U,  // with EXPR_ARG: a label has come
  EXPR_FITEM = 1U << 12U,    // with EXPR_FNAME: after `alias` or `undef`

  EXPR_VALUE = EXPR_BEG,
  EXPR_BEG_ANY = EXPR_BEG | EXPR_MID | EXPR_CLASS,
  EXPR_ARG_ANY = EXPR_ARG | EXPR_CMDARG,
  EXPR_END_ANY = EXPR_END | EXPR_ENDARG | EXPR_ENDFN,
};

constexpr ExprState operator|(ExprState left, ExprState right) {
  return static_cast<ExprState>(static_cast<unsigned>(left) | static_cast<unsigned>(right));
}

// "EXPR_BEG|EXPR_LABEL"
std::string describe(ExprState state);

}  // namespace rubynode::internal
