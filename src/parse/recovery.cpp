#include "parse/recovery.hpp"

#include "parse/indentation.hpp"
#include "parse/notes.hpp"

namespace rubynode::internal {
namespace {

bool is_closing_bracket(Token kind) {
  return kind == ')' || kind == ']' || kind == '}' || kind == tSTRING_DEND;
}

bool ends_body(Token kind) {
  return kind == keyword_end || kind == keyword_else || kind == keyword_elsif || kind == keyword_when ||
         kind == keyword_in || kind == keyword_rescue || kind == keyword_ensure;
}

bool is_inside_literal(Token kind) {
  return kind == tSTRING_CONTENT || kind == tSTRING_END || kind == tREGEXP_END || kind == tLABEL_END ||
         kind == tWORD_SEP || kind == tSTRING_DBEG || kind == tSTRING_DVAR || kind == tSTRING_DEND;
}

Lookahead supplied(Token kind, std::uint32_t offset) { return {kind, {}, {offset, offset}}; }

}  // namespace

bool Recovery::is_consequence(const Unexpected& token) {
  if (silent_ || token.range.begin == resumed_at_) return true;
  if (token.kind == END_OF_INPUT) return dropped_end_;
  if (token.kind != tUNMATCHED || abandoned_brackets_ == 0) return false;
  --abandoned_brackets_;
  return true;
}

void Recovery::report(const Unexpected& token) {
  if (is_consequence(token)) return;
  report_unexpected(token, document_, lex_, tokens_.scanner());
  // From here on, strings and code have changed places. A template has no indentation to recover by.
  silent_ = document_.is_erb() || follows_runaway_string(token.range, document_.source, tokens_.scanner());
  if (silent_) trusted_problems_ = document_.diagnostics.problems().size();
}

void Recovery::finish() {
  if (trusted_problems_) document_.diagnostics.truncate(*trusted_problems_);
}

NODE* Recovery::skip_statement(Range unwound, const Lookahead& offender) {
  const std::size_t problems = document_.diagnostics.problems().size();
  const bool has_offender = offender.kind != YYEMPTY && offender.kind != YYUNDEF;
  const std::uint32_t end =
      has_offender ? std::max(unwound.begin, std::min(unwound.end, offender.range.begin)) : unwound.end;
  BrokenStatement statement = {{unwound.begin, end}, indentation_at(document_.source, unwound.begin)};

  const std::size_t last_read = document_.source.text({0, end}).find_last_not_of(" \t\r\n");
  statement.has_indented_lines =
      last_read != std::string_view::npos && last_read > unwound.begin &&
      indentation_at(document_.source, static_cast<std::uint32_t>(last_read)) > statement.indentation;
  build_.abandon(unwound.begin);

  ExprState before = has_offender ? EXPR_END : lex_.state();
  Lookahead token = has_offender ? offender : tokens_.next();
  // Dropping the first token, unless it ends what stands before it, is what makes the parser advance.
  bool must_drop = token.range.begin == unwound.begin || token.range.begin == resumed_at_;
  while (token.kind != END_OF_INPUT &&
         (std::exchange(must_drop, false) ||
          !(closes_enclosing(statement, token) || starts_next(statement, token)))) {
    drop(statement, token, before);
    document_.diagnostics.truncate(problems);
    before = lex_.state();
    token = tokens_.next();
  }

  abandoned_brackets_ += lex_.abandon({statement.range.begin, token.range.begin});
  // The lexer counted this lambda in the frame that has just been cleared.
  if (token.kind == tLAMBDA) ++lex_.frame().lambdas;
  resumed_at_ = token.range.begin;
  if (token.kind == END_OF_INPUT) {
    // The closer that was supplied for this frame did not help, and would not the next time.
    if (std::exchange(last_supplied_for_, lex_.frame().opener) == lex_.frame().opener) return nullptr;
    supply_closer(token);
  } else {
    tokens_.put_back(token);
    if (token.kind != ';') tokens_.put_back(supplied('\n', token.range.begin));
  }
  return build_.node(NODE_ERROR, statement.range);
}

bool Recovery::is_open(const BrokenStatement& statement, const LexContext::Frame& frame) const {
  return frame.kind != Opener::program && frame.opener.begin >= statement.range.begin;
}

// Within a line: `foo { a + }`, `if a then b + else c end`, `a +; b`.
bool Recovery::closes_enclosing(const BrokenStatement& statement, const Lookahead& token) const {
  if (is_closing_bracket(token.kind)) return lex_.last_closed_bracket() < statement.range.begin;
  const LexContext::Frame& frame = lex_.frame();
  if (is_open(statement, frame)) return false;
  if (token.kind == ';') return true;
  const Source& source = document_.source;
  return ends_body(token.kind) && token.kind != keyword_in && frame.kind == Opener::keyword &&
         source.line(frame.opener.begin) == source.line(token.range.begin);
}

// The statement goes on through the lines that are indented further, and through what closes them.
bool Recovery::starts_next(const BrokenStatement& statement, const Lookahead& token) const {
  const Source& source = document_.source;
  if (token.kind == '\n' || is_inside_literal(token.kind) || is_closing_bracket(token.kind) ||
      !starts_line(source, token.range.begin) ||
      tokens_.scanner().is_inside_literal_begun({statement.range.begin, token.range.begin})) {
    return false;
  }
  const std::size_t indentation = indentation_at(source, token.range.begin);
  if (indentation != statement.indentation) return indentation < statement.indentation;
  const LexContext::Frame& frame = lex_.frame_before(token.range);
  if (is_open(statement, frame) && frame.kind == Opener::keyword) return false;
  return token.kind != '.' && token.kind != tANDDOT &&
         !(statement.has_indented_lines && ends_body(token.kind));
}

void Recovery::drop(BrokenStatement& statement, const Lookahead& token, ExprState before) {
  if (token.kind != '\n') statement.range.end = std::max(statement.range.end, token.range.end);
  const Source& source = document_.source;
  if (!is_inside_literal(token.kind) && token.kind != '\n' && starts_line(source, token.range.begin)) {
    statement.has_indented_lines |= indentation_at(source, token.range.begin) > statement.indentation;
  }
  // The wrong kind of bracket was most likely meant to close the statement's own.
  if (token.kind == tUNMATCHED && is_open(statement, lex_.frame()) && lex_.frame().kind != Opener::keyword &&
      lex_.frame().kind != Opener::interpolation) {
    lex_.close(lex_.frame().opener);
  }
  // After `def` or `:`, a reserved word is only a name.
  if ((before & EXPR_FNAME) == 0) follow_keyword(statement, token, before);
}

// Does for the lexer's frames what the grammar's actions would have done.
void Recovery::follow_keyword(const BrokenStatement& statement, const Lookahead& token, ExprState before) {
  const bool is_own = is_open(statement, lex_.frame()) && lex_.frame().kind == Opener::keyword;
  switch (token.kind) {
    case keyword_begin:
    case keyword_case:
    case keyword_class:
    case keyword_do:
    case keyword_do_block:
    case keyword_do_LAMBDA:
    case keyword_if:
    case keyword_module:
    case keyword_unless: return lex_.open_body(token.range);
    case keyword_for:
    case keyword_until:
    case keyword_while: return lex_.open_loop(token.range);
    case keyword_def: return lex_.open_method(token.range);
    case keyword_end:
      if (is_own) return lex_.close_body(token.range);
      dropped_end_ = true;
      return;
    case '=':
      if (is_own && lex_.frame().in_method_head && before == EXPR_ENDFN) lex_.close(lex_.frame().opener);
      return;
    case keyword_do_cond:
      // It was meant for a block, unless the statement has a loop of its own.
      if (!is_own) return lex_.open_body(token.range);
      [[fallthrough]];
    case ';':
    case '\n':
      lex_.frame().in_condition = lex_.frame().in_method_head = false;
      if (is_own && lex_.frame().is_endless) lex_.close(lex_.frame().opener);
      return;
    default: return;
  }
}

// At the end of the input, whatever is still open is closed, so that the partial tree keeps what it holds.
// The end then fails again for the next construct further out.
void Recovery::supply_closer(const Lookahead& end) {
  silent_ = true;
  tokens_.put_back(end);
  const Opener kind = lex_.frame().kind;
  if (kind == Opener::program) return;
  Token closer = keyword_end;
  if (kind != Opener::keyword) {
    closer = kind == Opener::interpolation ? Token{tSTRING_DEND} : kind == Opener::brace ? '}' : ')';
    lex_.close(lex_.frame().opener);
  }
  tokens_.put_back(supplied(closer, end.range.begin));
}

}  // namespace rubynode::internal
