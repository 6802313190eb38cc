#include "cli/commands/explain/reasons.hpp"

#include <algorithm>
#include <cstdint>

#include "base/ascii.hpp"
#include "context/reserved_words.hpp"

namespace rubynode::cli {
namespace {

using internal::ScannedToken;
using internal::StartCondition;

// One meaning of characters that have several.
struct Meaning {
  enum class Role : std::uint8_t { starts_operand, continues_operand, other };

  std::string_view token;
  // How the token's text begins.
  std::string_view start;
  std::string_view phrase;
  Role role;
  // For those that the state does not decide.
  std::string_view reason = {};
};

constexpr Meaning::Role kStarts = Meaning::Role::starts_operand;
constexpr Meaning::Role kContinues = Meaning::Role::continues_operand;
constexpr Meaning::Role kOther = Meaning::Role::other;

constexpr Meaning kMeanings[] = {
    {"tUPLUS", "+", "is unary", kStarts},
    {"tINTEGER", "+", "is a number with a sign", kStarts},
    {"tFLOAT", "+", "is a number with a sign", kStarts},
    {"tRATIONAL", "+", "is a number with a sign", kStarts},
    {"tIMAGINARY", "+", "is a number with a sign", kStarts},
    {"'+'", "+", "is binary", kContinues},
    {"tUMINUS", "-", "is unary", kStarts},
    {"tUMINUS_NUM", "-", "is unary, the sign of a number", kStarts},
    {"'-'", "-", "is binary", kContinues},
    {"tSTAR", "*", "is unary, a splat", kStarts},
    {"'*'", "*", "is binary", kContinues},
    {"tDSTAR", "**", "is unary, a double splat", kStarts},
    {"tPOW", "**", "is binary", kContinues},
    {"tAMPER", "&", "is unary, the mark of a block", kStarts},
    {"'&'", "&", "is binary", kContinues},
    {"tREGEXP_BEG", "/", "starts a regexp", kStarts},
    {"'/'", "/", "is division", kContinues},
    {"tOP_ASGN", "/=", "divides and assigns", kContinues},
    {"tSTRING_BEG", "%", "starts a string", kStarts},
    {"tXSTRING_BEG", "%", "starts a shell command", kStarts},
    {"tREGEXP_BEG", "%", "starts a regexp", kStarts},
    {"tSYMBEG", "%", "starts a symbol", kStarts},
    {"tWORDS_BEG", "%", "starts a list of words", kStarts},
    {"tQWORDS_BEG", "%", "starts a list of words", kStarts},
    {"tSYMBOLS_BEG", "%", "starts a list of symbols", kStarts},
    {"tQSYMBOLS_BEG", "%", "starts a list of symbols", kStarts},
    {"'%'", "%", "is modulo", kContinues},
    {"tOP_ASGN", "%=", "takes the modulo and assigns", kContinues},
    {"tSTRING_BEG", "<<", "starts a heredoc", kStarts},
    {"tXSTRING_BEG", "<<", "starts a heredoc", kStarts},
    {"tLSHFT", "<<", "is an operator", kContinues},
    {"tCHAR", "?", "is a character", kStarts},
    {"'?'", "?", "is the ternary operator", kContinues},
    {"tLBRACK", "[", "starts an array", kStarts},
    {"'['", "[", "starts an index", kContinues},
    {"tAREF", "[", "is a method's name", kContinues},
    {"tASET", "[", "is a method's name", kContinues},
    {"tLPAREN", "(", "starts a group", kStarts},
    {"tLPAREN_ARG", "(", "starts a group that is an argument", kStarts},
    {"'('", "(", "starts a list of arguments or parameters", kContinues},
    {"tLBRACE", "{", "starts a hash", kStarts},
    {"'{'", "{", "starts a block", kContinues},
    {"tLBRACE_ARG", "{", "starts the block of a command", kContinues},
    {"tLAMBEG", "{", "starts the body of a lambda", kOther, "a `->` is waiting for its body"},
    {"tCOLON3", "::", "starts a top-level constant", kStarts},
    {"tCOLON2", "::", "looks inside what comes before it", kContinues},
    {"tBDOT2", "..", "starts a range with no beginning", kStarts},
    {"tDOT2", "..", "is binary", kContinues},
    {"keyword_do_LAMBDA", "do", "starts the body of a lambda", kOther, "a `->` is waiting for its body"},
    {"keyword_do_cond", "do", "ends the head of a loop", kOther,
     "a `while`, `until` or `for` is waiting for its body"},
    {"keyword_do_block", "do", "starts the block of the outermost command", kOther,
     "arguments without parentheses are being read"},
    {"keyword_do", "do", "starts the block of the call just before it", kOther,
     "no lambda, loop or command is waiting for it"},
    {"tINCR", "++", "is an increment", kOther,
     "it directly follows something assignable, and no operand follows it"},
    {"tDECR", "--", "is a decrement", kOther,
     "it directly follows something assignable, and no operand follows it"},
};

bool expects_name(const ScannedToken& token) {
  return token.start_condition == StartCondition::name || token.start_condition == StartCondition::dot;
}

}  // namespace

std::string Reasons::of(std::size_t index) {
  std::string sentence = of_word(index);
  if (sentence.empty()) sentence = of_operator(index);
  return sentence.empty() ? "" : quoted(tokens_[index].range) + ' ' + sentence + why_no_step(index);
}

std::string Reasons::quoted(Range range) {
  constexpr std::size_t kLongest = 40;
  const std::string_view text = source_.text(range);
  const std::size_t length =
      text.size() <= kLongest ? text.size() : source_.encoding().valid_length(text.substr(0, kLongest));
  const std::string_view shown = text.substr(0, std::min(length, text.find_first_of("\r\n")));
  return '`' + printable_.all(shown) +
         (text.find_first_not_of("\r\n", shown.size()) == std::string_view::npos ? "`" : "...`");
}

std::string Reasons::of_word(std::size_t index) {
  const ScannedToken& token = tokens_[index];
  const std::string_view text = source_.text(token.range);
  if (token.name == "tSTRING_CONTENT" || token.start_condition == StartCondition::other) return "";
  if (expects_name(token)) {
    return internal::is_reserved_word(text) ? "is only a name: " + state_before(index) : "";
  }
  if (token.name.starts_with("modifier_")) return "is a modifier: " + state_before(index) + ", not EXPR_BEG";
  if (internal::has_modifier_form(text)) return "is a keyword, not a modifier: " + why_operand(index);
  if (token.name != "tIDENTIFIER") return "";
  if (token.state == (internal::EXPR_END | internal::EXPR_LABEL)) {
    return "is a local: one of that name is in scope, so no argument can follow";
  }
  return "is a method or a new local: no local of that name is in scope yet";
}

std::string Reasons::of_operator(std::size_t index) {
  const ScannedToken& token = tokens_[index];
  const auto* const meaning = std::ranges::find_if(kMeanings, [&](const Meaning& row) {
    return row.token == token.name && source_.text(token.range).starts_with(row.start);
  });
  if (meaning == std::end(kMeanings)) return "";

  // Only a token that stands for the name itself leaves the lexer ready for arguments or parameters.
  if (expects_name(token) && token.state == internal::EXPR_ARG)
    return "is a method's name: " + state_before(index);
  const std::string sentence = std::string(meaning->phrase) + ": ";
  if (meaning->role == kOther) return sentence + std::string(meaning->reason);
  if (expects_name(token)) return sentence + state_before(index);
  return sentence + (meaning->role == kStarts ? why_operand(index) : why_continuation(index));
}

std::string Reasons::why_operand(std::size_t index) {
  const ScannedToken& token = tokens_[index];
  const std::string state = state_before(index);
  if (token.start_condition == StartCondition::value) return state + ", where an operand can start";
  if (token.name == "tCHAR")
    return state + ", where an argument can start, and a single character follows the `?`";
  if (token.start_condition == StartCondition::operator_)
    return "a space parts it from a local, which is then a call";
  const bool space_after_counts =
      token.name != "tLBRACK" && token.name != "tLPAREN_ARG" && token.name != "tCOLON3";
  return state + ", and a space before it" + (space_after_counts ? " with none after" : "") +
         " starts an argument";
}

std::string Reasons::why_continuation(std::size_t index) {
  const ScannedToken& token = tokens_[index];
  const std::string state = state_before(index);
  const std::string_view rest = source_.text().substr(token.range.end);
  if (token.name == "tLBRACE_ARG") return state + ", which follows an argument in parentheses";
  if (token.start_condition == StartCondition::operator_)
    return state + ", where an operand or a name has just ended";
  if (token.name == "'?'") {
    return rest.empty() || !internal::is_word_char(rest.front())
               ? "a space follows it, which no character literal has"
               : "a word follows it, not a single character";
  }
  if (token.name == "'{'" || token.name == "tDOT2") return state + ", not EXPR_BEG";
  if (token.start_condition == StartCondition::called) return state + ", and no space comes before it";
  if (token.name == "tOP_ASGN") return state + ", where a literal that starts with `=` is no argument";
  if ((token.state_before & internal::EXPR_CLASS) != 0) return state + ", where no heredoc starts";
  if (token.name == "tLSHFT") return "no heredoc's name follows it directly";
  return state + ", and a space follows it";
}

std::string Reasons::why_no_step(std::size_t index) {
  const ScannedToken& token = tokens_[index];
  const std::string_view pair = source_.text().substr(token.range.begin, 2);
  if ((pair != "++" && pair != "--") || token.range.size() != 1) return "";
  const std::string sentence =
      pair == "++" ? "; `++` is no increment, since " : "; `--` is no decrement, since ";
  if (strict_) return sentence + "--strict is given";
  return sentence +
         (token.may_step ? "an operand follows it" : "it does not directly follow something assignable");
}

std::string Reasons::state_before(std::size_t index) {
  const std::string state = describe(tokens_[index].state_before);
  if (index == 0) return "the state at the start is " + state;
  const ScannedToken& previous = tokens_[index - 1];
  const std::string after = previous.name == "'\\n'" ? "the line break" : quoted(previous.range);
  if (previous.state != tokens_[index].state_before)
    return "after " + after + " the grammar has set the state to " + state;
  return "the state after " + after + " is " + state;
}

}  // namespace rubynode::cli
