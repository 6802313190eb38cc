#include "reasons/meanings.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "context/reserved_words.hpp"

namespace rubynode::internal {
namespace {

struct Meaning {
  std::string_view token;
  // How the token's text begins.
  std::string_view start;
  std::string_view phrase;
};

constexpr Meaning kMeanings[] = {
    {"tUPLUS", "+", "is unary"},
    {"tINTEGER", "+", "is a number with a sign"},
    {"tFLOAT", "+", "is a number with a sign"},
    {"tRATIONAL", "+", "is a number with a sign"},
    {"tIMAGINARY", "+", "is a number with a sign"},
    {"'+'", "+", "is binary"},
    {"tUMINUS", "-", "is unary"},
    {"tUMINUS_NUM", "-", "is unary, the sign of a number"},
    {"'-'", "-", "is binary"},
    {"tSTAR", "*", "is unary, a splat"},
    {"'*'", "*", "is binary"},
    {"tDSTAR", "**", "is unary, a double splat"},
    {"tPOW", "**", "is binary"},
    {"tAMPER", "&", "is unary, the mark of a block"},
    {"'&'", "&", "is binary"},
    {"tREGEXP_BEG", "/", "starts a regexp"},
    {"'/'", "/", "is division"},
    {"tOP_ASGN", "/=", "divides and assigns"},
    {"tSTRING_BEG", "%", "starts a string"},
    {"tXSTRING_BEG", "%", "starts a shell command"},
    {"tREGEXP_BEG", "%", "starts a regexp"},
    {"tSYMBEG", "%", "starts a symbol"},
    {"tWORDS_BEG", "%", "starts a list of words"},
    {"tQWORDS_BEG", "%", "starts a list of words"},
    {"tSYMBOLS_BEG", "%", "starts a list of symbols"},
    {"tQSYMBOLS_BEG", "%", "starts a list of symbols"},
    {"'%'", "%", "is modulo"},
    {"tOP_ASGN", "%=", "takes the modulo and assigns"},
    {"tSTRING_BEG", "<<", "starts a heredoc"},
    {"tXSTRING_BEG", "<<", "starts a heredoc"},
    {"tLSHFT", "<<", "is an operator"},
    {"tCHAR", "?", "is a character"},
    {"'?'", "?", "is the ternary operator"},
    {"tLBRACK", "[", "starts an array"},
    {"'['", "[", "starts an index"},
    {"tAREF", "[", "is a method's name"},
    {"tASET", "[", "is a method's name"},
    {"tLPAREN", "(", "starts a group"},
    {"tLPAREN_ARG", "(", "starts a group that is an argument"},
    {"'('", "(", "starts a list of arguments or parameters"},
    {"tLBRACE", "{", "starts a hash"},
    {"'{'", "{", "starts a block"},
    {"tLBRACE_ARG", "{", "starts the block of a command"},
    {"tLAMBEG", "{", "starts the body of a lambda"},
    {"tCOLON3", "::", "starts a top-level constant"},
    {"tCOLON2", "::", "looks inside what comes before it"},
    {"tBDOT2", "..", "starts a range with no beginning"},
    {"tDOT2", "..", "is binary"},
    {"tBDOT3", "...", "starts a range with no beginning, or stands for all arguments"},
    {"tDOT3", "...", "is binary"},
    {"tOROP", "||", "is binary"},
    {"'|'", "|", "is a single bar"},
    {"tSYMBEG", ":", "starts a symbol"},
    {"':'", ":", "is the colon of a ternary"},
    {"tLABEL", "", "is a label"},
    {"keyword_do_LAMBDA", "do", "starts the body of a lambda"},
    {"keyword_do_cond", "do", "ends the head of a loop"},
    {"keyword_do_block", "do", "starts the block of the outermost command"},
    {"keyword_do", "do", "starts the block of the call just before it"},
    {"tINCR", "++", "is an increment"},
    {"tDECR", "--", "is a decrement"},
};

}  // namespace

std::string meaning_of(const Reading& reading, std::string_view text) {
  const bool is_word = !text.empty() && is_word_start(text.front());
  if ((reading.state_before & (EXPR_FNAME | EXPR_DOT)) != 0) {
    if (is_word && (reading.state_after & (EXPR_ENDFN | EXPR_ARG_ANY)) != 0) return "is only a name";
    // Only an operator that stands for the name itself leaves the lexer ready for arguments or parameters.
    if (reading.state_after == EXPR_ARG) return "is a method's name";
  }
  if (reading.token == "tIDENTIFIER") {
    return reading.state_after == (EXPR_END | EXPR_LABEL) ? "is a local" : "is a method or a new local";
  }
  if (reading.token.starts_with("modifier_")) return "is a modifier";
  if (reading.token.starts_with("keyword_") && has_modifier_form(text)) return "is a keyword, not a modifier";

  const auto* const row = std::ranges::find_if(kMeanings, [&](const Meaning& meaning) {
    return meaning.token == reading.token && text.starts_with(meaning.start);
  });
  return row == std::end(kMeanings) ? "is the token " + std::string(reading.token) : std::string(row->phrase);
}

}  // namespace rubynode::internal
