#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "context/lex_context.hpp"
#include "context/scopes.hpp"
#include "lex/cursor.hpp"
#include "lex/keywords.hpp"
#include "lex/quote_scanner.hpp"
#include "tree/document.hpp"

namespace rubynode::internal {

// The actions of lexer.l outside strings. Each gives its token a value and sets the state that follows.
class CodeScanner {
 public:
  CodeScanner(Document& document, Cursor& cursor, LexContext& lex, const Scopes& scopes, QuoteScanner& quote,
              SemanticValue& value, bool strict)
      : document_(document),
        cursor_(cursor),
        lex_(lex),
        scopes_(scopes),
        quote_(quote),
        value_(value),
        strict_(strict) {}

  Token token(Token token, ExprState state) {
    lex_.expect(state);
    return token;
  }
  // Reports the match as an error, which ends the statement.
  Token reject(Error error);
  // For an experiment: the match is that token, which Ruby spells as `text`.
  Token spell(std::string_view text, Token token);

  // Operators and brackets: operators.cpp

  Token name_operator(Token kind, Symbol name, ExprState state) {
    value_.word = {name, cursor_.range()};
    return token(kind, state);
  }
  // After `def` or a dot, an operator is a method's name, and arguments may follow.
  Token binary(Token kind, Symbol name) {
    return name_operator(kind, name, lex_.in(EXPR_FNAME | EXPR_DOT) ? EXPR_ARG : EXPR_BEG);
  }
  Token prefix(Token kind, Symbol name) { return name_operator(kind, name, EXPR_BEG); }
  Token assignment(Symbol name) { return name_operator(tOP_ASGN, name, EXPR_BEG); }
  // The match only begins with this operator.
  Token shorter_operator(Token kind, Symbol name);
  // Whether `++` or `--` would directly follow something assignable.
  [[nodiscard]] bool may_step() const { return !strict_ && cursor_.range().begin == assignable_end_; }
  Token step(Token kind, Symbol name) { return name_operator(kind, name, EXPR_END); }
  Token dot(Token kind, Dot dot) {
    value_.dot = dot;
    return token(kind, EXPR_DOT);
  }
  Token bar();
  Token two_bars();
  Token ellipsis(Token kind);
  Token lambda();
  Token begin_symbol();

  Token open(Token kind, Opener opener) {
    lex_.open_bracket(opener, cursor_.range());
    return token(kind, EXPR_BEG | EXPR_LABEL);
  }
  Token open_arguments();
  Token open_hash();
  Token open_block();
  Token close_parenthesis();
  Token close_bracket();
  Token close_brace();

  // Names: words.cpp

  Token word();
  Token label_or_word();
  Token variable(Token kind);
  Token option_variable();
  Token match_variable(Token kind);

  // Numbers: numbers.cpp

  Token number(Token kind);
  void plus_sign() { plus_sign_end_ = cursor_.range().end; }

  // Line ends and comments: lines.cpp

  Token semicolon();
  Token line_break();
  Token continue_line();
  Token continue_statement();
  Token end_statement();
  void comment();
  void comment_line();
  Token begin_document();
  Token end_document();
  Token unterminated_document();
  Token data_section();
  Token end_of_input();

  // What a Situation holds

  [[nodiscard]] bool is_strict() const { return strict_; }
  [[nodiscard]] bool is_local(Symbol name) const { return scopes_.has(name); }
  [[nodiscard]] std::uint32_t assignable_end() const { return assignable_end_; }
  void set_assignable_end(std::uint32_t offset) { assignable_end_ = offset; }

 private:
  static constexpr std::uint32_t kNowhere = std::numeric_limits<std::uint32_t>::max();

  Token reserved_word(const Keyword& keyword, Symbol name);
  Token kind_of_do();
  Symbol intern(std::string_view text);
  Symbol intern_new(std::string_view text);
  Token new_word();
  Token known_word(Symbol name, WordClass word);
  WordClass classify(std::string_view text);
  std::uint8_t number_of(const Keyword* keyword);
  Token newline_token();
  bool extend_header(Range comment);

  Document& document_;
  Cursor& cursor_;
  LexContext& lex_;
  const Scopes& scopes_;
  QuoteScanner& quote_;
  SemanticValue& value_;
  bool strict_;

  // The reserved words that have occurred, by their numbers in a WordClass.
  std::array<const Keyword*, 0x100> keywords_;
  std::uint8_t keyword_count_ = 0;

  std::uint32_t assignable_end_ = kNowhere;
  std::uint32_t plus_sign_end_ = kNowhere;
  // The line break that ends the statement, unless the next line continues it.
  std::uint32_t line_break_ = 0;
  // Everything before this offset is comments and space.
  std::uint32_t header_end_ = 0;
};

}  // namespace rubynode::internal
