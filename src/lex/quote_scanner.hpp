#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "context/lex_context.hpp"
#include "lex/cursor.hpp"
#include "lex/escapes.hpp"
#include "lex/text_buffer.hpp"
#include "lex/token.hpp"
#include "tree/document.hpp"

namespace rubynode::internal {

struct Delimiters {
  Range opener;
  Range terminator;
};

// The actions of lexer.l for strings, symbols, regexps, word lists and heredocs.
class QuoteScanner {
 public:
  QuoteScanner(Document& document, Cursor& cursor, LexContext& lex, SemanticValue& value)
      : document_(document), cursor_(cursor), lex_(lex), value_(value), text_(document.source) {}

  // Delimiters and interpolation: quotes.cpp

  Token open_string();
  Token open_symbol();
  Token open_shell_command();
  Token open_regexp();
  Token open_percent();
  Token punctuation();
  Token line_break();
  Token unterminated();
  Token begin_interpolation();
  Token end_interpolation();
  Token begin_variable();
  // Goes back into the string after an interpolation.
  void resume() { cursor_.set_mode(quotes_.back().mode); }
  // Of the literal that ended last.
  [[nodiscard]] Delimiters last_literal() const { return last_literal_; }
  [[nodiscard]] bool is_inside_literal_begun(Range where) const;

  // Text and escapes: quoted_text.cpp

  void text() { text_.add(cursor_.range()); }
  void wide_text();
  Token escape();
  Token raw_escape();
  Token regexp_escape();
  Token escaped_line_break();
  Token character();
  // Reports the first bytes of the match that are no character in the source's encoding.
  void check_encoding();

  // Heredocs: heredocs.cpp

  Token open_heredoc();
  Token begin_heredoc_line();

 private:
  // A delimiter is a byte, and NUL can be one.
  static constexpr int kNoDelimiter = std::numeric_limits<int>::min();
  static constexpr std::size_t kNoIndent = std::numeric_limits<std::size_t>::max();

  // One literal that has begun.
  struct OpenLiteral {
    Range opener;
    Mode mode;
    int close = kNoDelimiter;
    // The other half of a bracket, which nests.
    int open = kNoDelimiter;
    std::uint32_t depth = 0;
    bool may_be_label = false;
    bool is_word_list = false;
    bool in_word = false;
    bool has_unicode_escape = false;
    bool has_own_wide_bytes = false;
  };

  struct OpenHeredoc {
    std::string_view name;
    // Its place in the document's list.
    std::size_t index;
    // `<<-` or `<<~`: the terminator may be indented.
    bool indented;
    bool squiggly;
    // The last line ended in a backslash, so this one cannot be the terminator.
    bool continued = false;
    std::size_t least_indent = kNoIndent;
    std::size_t first_indented_line;
  };

  // A token of a squiggly heredoc that starts with `length` bytes of indentation.
  struct IndentedLine {
    Literal* literal;
    std::size_t length;
  };

  Token open(Token kind, Mode mode, Marks marks, char delimiter);
  Token close();
  Token close_regexp();
  Token word_separator();
  Token content();
  void next_line();

  void add_escape(OpenLiteral& quote, const Escape& escape);
  void note_encoding(OpenLiteral& quote, bool unicode);
  Literal* take_text(const OpenLiteral& quote);

  [[nodiscard]] bool at_terminator() const;
  Token close_heredoc();
  void dedent(const OpenHeredoc& heredoc);

  Document& document_;
  Cursor& cursor_;
  LexContext& lex_;
  SemanticValue& value_;

  TextBuffer text_;
  std::vector<OpenLiteral> quotes_;
  Delimiters last_literal_ = {};

  std::vector<OpenHeredoc> heredocs_;
  std::vector<IndentedLine> indented_lines_;
  // How much indentation the gathered text starts with.
  std::size_t text_indent_ = 0;
};

}  // namespace rubynode::internal
