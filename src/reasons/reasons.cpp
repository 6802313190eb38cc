#include "reasons/reasons.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/ascii.hpp"
#include "context/reserved_words.hpp"
#include "reasons/meanings.hpp"
#include "reasons/rescan.hpp"

namespace rubynode::internal {
namespace {

// A circumstance that holds or does not.
struct Flag {
  bool (*holds)(const Situation&);
  void (*flip)(Situation&);
  std::string_view if_so;
  std::string_view if_not;
  // Nearly every hash would be something else after a `->`, which is worth saying only if nothing else is.
  bool is_rare;
};

constexpr Flag kLocal = {[](const Situation& now) { return now.is_local; },
                         [](Situation& now) { now.is_local = !now.is_local; }, "one of that name is in scope",
                         "no local of that name is in scope yet", false};
constexpr Flag kAssignable = {[](const Situation& now) { return now.follows_assignable; },
                              [](Situation& now) { now.follows_assignable = !now.follows_assignable; },
                              "it directly follows something assignable",
                              "it does not directly follow something assignable", false};
constexpr Flag kStrict = {[](const Situation& now) { return now.strict; },
                          [](Situation& now) { now.strict = !now.strict; }, "--strict is given",
                          "--strict is not given", true};
constexpr Flag kFlags[] = {
    kLocal,
    kAssignable,
    kStrict,
    {[](const Situation& now) { return now.frame.lambdas > 0; },
     [](Situation& now) { now.frame.lambdas = now.frame.lambdas > 0 ? 0 : 1; },
     "a `->` is waiting for its body", "no `->` is waiting for its body", true},
    {[](const Situation& now) { return now.frame.in_condition; },
     [](Situation& now) { now.frame.in_condition = !now.frame.in_condition; },
     "a loop is waiting for its body", "no loop is waiting for its body", true},
    {[](const Situation& now) { return now.frame.commands > 0; },
     [](Situation& now) { now.frame.commands = now.frame.commands > 0 ? 0 : 1; },
     "arguments without parentheses are being read", "no arguments without parentheses are being read", true},
    {[](const Situation& now) { return now.frame.in_method_head; },
     [](Situation& now) { now.frame.in_method_head = !now.frame.in_method_head; },
     "a method's parameters are being read", "no method's parameters are being read", true},
    {[](const Situation& now) { return now.frame.in_pattern; },
     [](Situation& now) { now.frame.in_pattern = !now.frame.in_pattern; }, "a pattern is being read",
     "no pattern is being read", true},
    {[](const Situation& now) { return now.begins_statement; },
     [](Situation& now) { now.begins_statement = !now.begins_statement; }, "it begins a statement",
     "it does not begin a statement", true},
};

// One for each start condition in which a word is not just a name.
constexpr ExprState kOtherStates[] = {EXPR_BEG, EXPR_END, EXPR_ARG};

// "a", "a, and b", "a, b, and c"
std::string joined(const std::vector<std::string>& facts) {
  std::string text;
  for (const std::string& fact : facts) {
    if (!text.empty()) text += &fact == &facts.back() ? ", and " : ", ";
    text += fact;
  }
  return text;
}

// The trials on one token.
class Inquiry {
 public:
  Inquiry(const Reasons& reasons, const Trial& actual)
      : reasons_(reasons),
        actual_(actual),
        reading_(rescan(actual)),
        meaning_(meaning_in(actual, reading_)) {}

  [[nodiscard]] const Reading& reading() const { return reading_; }

  // What follows the token's text in the sentence, or nothing. `state` describes the state before it.
  std::string conclusion(const std::string& state) {
    find_longer_token();
    std::vector<std::string> facts;
    if (state_matters(actual_)) facts.push_back(state);
    if (space_before_matters()) {
      facts.emplace_back(actual_.behind == ' ' ? "a space comes before it" : "no space comes before it");
    }
    add_flags(facts, false);
    if (std::string following = what_follows(); !following.empty()) facts.push_back(std::move(following));
    if (facts.empty()) add_flags(facts, true);
    if (facts == std::vector{state} && differs_at_a_start()) facts.front() += ", not EXPR_BEG";
    // In `x ? a : b`, either the state or the space would be enough.
    if (facts.empty() && is_space(next_byte()) && !ends_in_word() && state_matters_before("a")) {
      facts = {state, "a space follows it"};
    }
    if (facts.empty() && !longer_) return "";
    return meaning_ + (facts.empty() ? "" : ": " + joined(facts)) + (longer_ ? why_not_longer() : "");
  }

 private:
  static std::string meaning_in(const Trial& trial, const Reading& reading) {
    return meaning_of(reading, trial.text.substr(0, reading.length));
  }

  [[nodiscard]] std::string_view token_text() const { return actual_.text.substr(0, reading_.length); }
  [[nodiscard]] std::string_view rest() const { return actual_.text.substr(reading_.length); }
  [[nodiscard]] char next_byte() const { return rest().empty() ? '\n' : rest().front(); }
  [[nodiscard]] bool ends_in_word() const { return is_word_char(token_text().back()); }

  // The longer token has a clause of its own, so it does not count here.
  [[nodiscard]] bool differs(const Trial& trial) const {
    const Reading other = rescan(trial);
    if (longer_ && other.token == longer_->token) return false;
    if (other.token != reading_.token || other.length != reading_.length) return true;
    // `a.b` and `def b` need no word on `b`, unless it would otherwise be a keyword or a local.
    const bool is_plain_name = is_word_start(token_text().front()) && !is_reserved_word(token_text());
    if (is_plain_name && trial.situation.state != actual_.situation.state && !actual_.situation.is_local) {
      return false;
    }
    return meaning_in(trial, other) != meaning_;
  }

  [[nodiscard]] bool state_matters(Trial trial) const {
    return std::ranges::any_of(kOtherStates, [&](ExprState state) {
      trial.situation.state = state;
      return state != actual_.situation.state && differs(trial);
    });
  }

  // Where a name is expected, EXPR_BEG is only one of many states that would read the token otherwise.
  [[nodiscard]] bool differs_at_a_start() const {
    Trial trial = actual_;
    trial.situation.state = EXPR_BEG;
    return (actual_.situation.state & (EXPR_FNAME | EXPR_DOT)) == 0 && differs(trial);
  }

  [[nodiscard]] bool state_matters_before(std::string_view following) const {
    const std::string text = std::string(token_text()).append(following);
    return state_matters(with_text(text));
  }

  [[nodiscard]] bool space_before_matters() const {
    Trial trial = actual_;
    trial.behind = actual_.behind == ' ' ? 'a' : ' ';
    return differs(trial);
  }

  // Either the flags that are always worth naming, or the rare ones that do not hold.
  void add_flags(std::vector<std::string>& facts, bool absent_rare_ones) const {
    for (const Flag& flag : kFlags) {
      const bool holds = flag.holds(actual_.situation);
      if ((flag.is_rare && !holds) != absent_rare_ones) continue;
      Trial trial = actual_;
      flag.flip(trial.situation);
      if (differs(trial)) facts.emplace_back(holds ? flag.if_so : flag.if_not);
    }
  }

  [[nodiscard]] Trial with_text(std::string_view text) const {
    Trial trial = actual_;
    trial.text = text;
    return trial;
  }

  // Empty if it makes no difference. That a letter would lengthen a word goes without saying.
  [[nodiscard]] std::string what_follows() const {
    if (ends_in_word()) return "";
    const bool spaced_differs = differs(with_text(std::string(token_text()) + " a"));
    const bool adjacent_differs = differs(with_text(std::string(token_text()) + "a"));
    if (!spaced_differs && !adjacent_differs) return "";
    if (!spaced_differs && is_space(next_byte())) return "a space follows it";
    if (!adjacent_differs && !is_space(next_byte())) return "no space follows it";
    return describe_following(rest());
  }

  [[nodiscard]] std::string describe_following(std::string_view text) const {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
    if (text.empty() || text.front() == '\n') return "the line ends after it";
    const auto word = static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_char) - text.begin());
    return reasons_.quoted(text.substr(0, std::max<std::size_t>(word, 1))) + " follows it";
  }

  // The text alone on the rest of its line, with nothing against an extension.
  [[nodiscard]] Trial most_willing(std::string_view line) const {
    Trial trial = with_text(line);
    trial.situation.follows_assignable = true;
    trial.situation.strict = false;
    return trial;
  }

  // In `1++2`, the first `+` could have been part of a `++`.
  void find_longer_token() {
    if (ends_in_word() || is_word_char(next_byte()) || is_space(next_byte())) return;
    const std::string line = std::string(token_text()) + next_byte() + '\n';
    const Reading other = rescan(most_willing(line));
    if (other.length == reading_.length + 1 && other.token != "YYerror") longer_ = other;
  }

  [[nodiscard]] std::string why_not_longer() const {
    const std::string_view text = actual_.text.substr(0, longer_->length);
    const std::string line = std::string(text) + '\n';
    const auto prevents = [&](const Trial& trial) { return rescan(trial).token != longer_->token; };

    std::vector<std::string> facts;
    for (const Flag& flag : {kStrict, kAssignable}) {
      Trial trial = most_willing(line);
      const bool holds = flag.holds(actual_.situation);
      if (flag.holds(trial.situation) == holds) continue;
      flag.flip(trial.situation);
      if (prevents(trial)) facts.emplace_back(holds ? flag.if_so : flag.if_not);
    }
    if (prevents(most_willing(actual_.text))) {
      facts.push_back(describe_following(actual_.text.substr(text.size())));
    }

    const std::string meaning = meaning_of(*longer_, text);
    const bool names_a_thing = meaning.starts_with("is a ") || meaning.starts_with("is an ");
    return "; " + reasons_.quoted(text) +
           (names_a_thing ? " is no" + meaning.substr(meaning.find(' ', 3)) : " is not one token") +
           (facts.empty() ? "" : ", since " + joined(facts));
  }

  const Reasons& reasons_;
  Trial actual_;
  Reading reading_;
  std::string meaning_;
  std::optional<Reading> longer_;
};

}  // namespace

std::string Reasons::of(std::size_t index) const {
  // No rule looks further, unless through a long run of spaces. The check below catches that.
  constexpr std::size_t kLookahead = 100;
  const ScannedToken& token = tokens_[index];
  const std::string_view text = source_.text(token.range);
  if (!token.before.in_code || text.empty() || is_space(text.front())) return "";

  const bool is_first = token.range.begin == source_.start();
  const char behind = is_first ? '\n' : source_.text()[token.range.begin - 1];
  Inquiry inquiry(*this, {.situation = token.before,
                          .encoding = source_.encoding(),
                          .behind = !is_first && is_space(behind) ? ' ' : behind,
                          .text = source_.text().substr(token.range.begin, text.size() + kLookahead),
                          .name = text});
  // Trials prove nothing about a token that depends on more than a Situation holds, such as a closing
  // bracket.
  if (inquiry.reading().token != token.name || inquiry.reading().length != text.size()) return "";
  const std::string conclusion = inquiry.conclusion(state_before(index));
  return conclusion.empty() ? "" : quoted(text) + ' ' + conclusion;
}

std::string Reasons::quoted(std::string_view text) const {
  constexpr std::size_t kLongest = 40;
  const std::size_t length =
      text.size() <= kLongest ? text.size() : source_.encoding().valid_length(text.substr(0, kLongest));
  const std::string_view shown = text.substr(0, std::min(length, text.find_first_of("\r\n")));
  return '`' + show_(shown) +
         (text.find_first_not_of("\r\n", shown.size()) == std::string_view::npos ? "`" : "...`");
}

std::string Reasons::state_before(std::size_t index) const {
  const std::string state = describe(tokens_[index].before.state);
  if (index == 0) return "the state at the start is " + state;
  const ScannedToken& previous = tokens_[index - 1];
  const std::string after =
      previous.name == "'\\n'" ? "the line break" : quoted(source_.text(previous.range));
  if (previous.state != tokens_[index].before.state)
    return "after " + after + " the grammar has set the state to " + state;
  return "the state after " + after + " is " + state;
}

}  // namespace rubynode::internal
