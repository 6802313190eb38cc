#include "code/write/respell.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_set>
#include <vector>

#include "base/ascii.hpp"

namespace rubynode::internal::code {
namespace {

class Respeller {
 public:
  Respeller(Plan& plan, const Object& object, const Printed& printed)
      : plan_(plan),
        origin_(*object.origin),
        tokens_(origin_.tokens()),
        range_(object.written.range),
        cursor_(range_.begin) {
    find_own_tokens(printed.children);
    std::size_t used = 0;
    for (std::size_t index = 0; index < printed.children.size(); used = printed.holes[index++]) {
      const std::string_view blank = match(printed.text.substr(used, printed.holes[index] - used));
      const Range range = printed.children[index]->written.range;
      words_.push_back({.blank = blank, .source = range, .child = printed.children[index]});
      cursor_ = range.end;
    }
    match(printed.text.substr(used));
    pair_replaced_words();
    if (follows_callee()) enclose_leading_statements();
  }

  void write() {
    for (std::size_t index = 0; index < words_.size(); ++index) {
      const Word& word = words_[index];
      if (word.is_separator() && 0 < index && index + 1 < words_.size() &&
          (copy_separator(index) || copy_gap(words_[index - 1], words_[index + 1]))) {
        words_[index + 1].blank = {};
        continue;
      }
      if (index == 0 || !copy_gap(words_[index - 1], word)) add_text(plan_, word.blank);
      if (word.child) {
        add_moved(plan_, *word.child);
      } else if (word.source.size() > 0 && origin_.text(word.source) == word.text) {
        copy(word.source);
      } else {
        if (word.stands_for.size() > 0) plan_.push_back({Type::keep_line, word.stands_for, word.text});
        add_text(plan_, word.text);
      }
    }
  }

 private:
  // A token of the printed text, or a part of one, or a child.
  struct Word {
    [[nodiscard]] bool is_separator() const { return text == ";" && source.size() == 0; }

    std::string_view blank;
    std::string_view text = {};
    // Its own place in the source, or that of the one word that it replaces; empty if it is new.
    Range source = {0, 0};
    // If it begins new text, the first token that this replaces.
    Range stands_for = {0, 0};
    Object* child = nullptr;
  };

  // Those that are in no child.
  void find_own_tokens(Objects children) {
    for (const Object* const child : children)
      children_.emplace(child->written.range.begin, child->written.range.end);
    std::uint32_t offset = range_.begin;
    for (const SourceToken* token = nullptr;
         (token = tokens_.after(offset)) && token->range.end <= range_.end;) {
      const auto child = children_.find(token->range.begin);
      offset = child == children_.end() ? token->range.end : std::max(child->second, token->range.end);
      if (child == children_.end()) unused_[origin_.text(token->range)].insert(token->range.begin);
    }
  }

  [[nodiscard]] bool is_unused(const SourceToken* token) const {
    const auto found = token ? unused_.find(origin_.text(token->range)) : unused_.end();
    return found != unused_.end() && found->second.contains(token->range.begin);
  }

  // Splits the text into words, and finds their tokens. Returns the blanks at its end.
  std::string_view match(std::string_view text) {
    for (std::size_t start = 0; (start = text.find_first_not_of(' ')) != text.npos;) {
      Word word = {.blank = text.substr(0, start), .text = first_word(text.substr(start))};
      text.remove_prefix(start + word.text.size());
      if (word.text != ";") word.source = take_token(word.text);
      if (word.source.size() > 0) cursor_ = word.source.end;
      words_.push_back(word);
    }
    return text;
  }

  [[nodiscard]] std::string_view first_word(std::string_view text) const {
    const auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_char) - text.begin());
    const SourceToken* const next = tokens_.after(cursor_);
    const std::string_view expected = is_unused(next) ? origin_.text(next->range) : "";
    const bool is_expected = !expected.empty() && text.starts_with(expected) && expected.size() >= length;
    const bool has_suffix =
        length > 0 && length < text.size() && unused_.contains(text.substr(0, length + 1));
    return text.substr(0, is_expected  ? expected.size()
                          : has_suffix ? length + 1
                                       : std::max<std::size_t>(length, 1));
  }

  // The next token with that text, up to the next child. A name may have been anywhere.
  Range take_token(std::string_view text) {
    const auto found = unused_.find(text);
    if (found == unused_.end() || found->second.empty()) return {0, 0};
    std::set<std::uint32_t>& offsets = found->second;
    const auto child = children_.lower_bound(cursor_);
    auto offset = offsets.lower_bound(cursor_);
    if (offset == offsets.end() || (child != children_.end() && *offset > child->first)) {
      if (!is_word_start(text.front()) ||
          tokens_.beginning_at(*offsets.rbegin())->kind.starts_with("keyword_"))
        return {0, 0};
      offset = std::prev(offsets.end());
    }
    const Range range = {*offset, *offset + static_cast<std::uint32_t>(text.size())};
    offsets.erase(offset);
    return range;
  }

  [[nodiscard]] bool follows_callee() const {
    constexpr std::array<std::string_view, 7> kKinds = {"tIDENTIFIER",    "tFID",          "tCONSTANT",
                                                        "keyword_yield",  "keyword_super", "keyword_not",
                                                        "keyword_defined"};
    const SourceToken* const before = tokens_.before(range_.begin);
    if (!before || std::ranges::count(kKinds, before->kind) == 0) return false;
    const std::string_view gap = origin_.text({before->range.end, range_.begin});
    return gap.find('\n') == gap.npos || gap.find('\\') < gap.find('#');
  }

  // Before Ruby 3.3, `p (a; b)` is an error, and `p ((a; b))` is not.
  void enclose_leading_statements() {
    if (words_.empty() || words_.front().text != "(") return;
    bool has_separator = false;
    std::size_t end = 0;
    for (int depth = 0; end < words_.size() && (depth > 0 || end == 0); ++end) {
      depth += static_cast<int>(words_[end].text == "(") - static_cast<int>(words_[end].text == ")");
      has_separator |= depth == 1 && words_[end].is_separator();
    }
    if (!has_separator) return;
    words_.insert(words_.begin() + static_cast<std::ptrdiff_t>(end), {.blank = "", .text = ")"});
    words_.insert(words_.begin(), {.blank = "", .text = "("});
  }

  [[nodiscard]] bool is_spare_separator(const SourceToken* token) const {
    const std::string_view text = is_unused(token) ? origin_.text(token->range) : "";
    return text == ";" || text == "then" || text == "do";
  }

  [[nodiscard]] const SourceToken* after_separators(std::uint32_t offset) const {
    const SourceToken* token = tokens_.after(offset);
    while (is_spare_separator(token)) token = tokens_.after(token->range.end);
    return token;
  }

  void pair_replaced_words() {
    std::optional<std::uint32_t> offset = range_.begin;
    for (std::size_t index = 0; index < words_.size(); ++index) {
      Word& word = words_[index];
      if (word.source.size() > 0) offset = word.source.end;
      if (word.source.size() > 0 || word.is_separator() || !offset) continue;
      const SourceToken* const token = after_separators(*std::exchange(offset, std::nullopt));
      if (!is_unused(token)) continue;
      word.stands_for = token->range;
      const bool is_alone = index + 1 == words_.size() || words_[index + 1].source.size() > 0 ||
                            words_[index + 1].is_separator();
      if (!is_alone || !is_word_start(word.text.front()) ||
          !is_word_start(origin_.text(token->range).front()))
        continue;
      word.source = token->range;
      offset = token->range.end;
    }
  }

  // Whether that word follows an operand, as the `if` of `a if b` does.
  [[nodiscard]] bool follows_operand(std::size_t index) const {
    if (index == 0) return false;
    const Word& before = words_[index - 1];
    return before.child || is_word_char(before.text.back()) ||
           before.text.find_last_of(")]}\"'") == before.text.size() - 1;
  }

  // What Ruby takes for the separator at `index`: `do` after a loop's head, `then` after a condition.
  [[nodiscard]] std::string_view keyword_for_separator(std::size_t index) const {
    while (index-- > 0 && !words_[index].is_separator()) {
      const std::string_view text = words_[index].text;
      if (text == "end" || text == "then" || text == "do") break;
      if (follows_operand(index)) continue;
      if (text == "while" || text == "until" || text == "for") return "do";
      if (text == "if" || text == "unless" || text == "elsif" || text == "when" || text == "in" ||
          text == "rescue")
        return "then";
    }
    return ";";
  }

  // Takes what ends a statement in the source, with its comments: a line break, `;`, or the `then` or `do`
  // that fits there.
  bool copy_separator(std::size_t index) {
    const Word& next = words_[index + 1];
    const Range start = next.source.size() > 0 ? next.source : next.stands_for;
    if (start.size() == 0) return false;
    const SourceToken* before = tokens_.before(start.begin);
    bool has_word = false;
    const std::string_view keyword = keyword_for_separator(index);
    for (; is_spare_separator(before); before = tokens_.before(before->range.begin)) {
      const std::string_view text = origin_.text(before->range);
      if (text != ";" && text != keyword) break;
      has_word = true;
    }
    if (!before || before->range.end <= range_.begin) return false;
    const Range gap = {before->range.end, start.begin};
    if ((!has_word && origin_.text(gap).find('\n') == std::string_view::npos) ||
        !copied_gaps_.insert(gap.begin).second)
      return false;
    copy(gap);
    return true;
  }

  // Between neighbours in the source, a last comma included.
  bool copy_gap(const Word& before, const Word& after) {
    if (before.source.size() == 0 || after.source.size() == 0) return false;
    const SourceToken* next = tokens_.after(before.source.end);
    if (is_unused(next) && origin_.text(next->range) == "," &&
        (after.text == ")" || after.text == "]" || after.text == "}"))
      next = tokens_.after(next->range.end);
    if (!next || next->range.begin != after.source.begin || !copied_gaps_.insert(before.source.end).second)
      return false;
    copy({before.source.end, after.source.begin});
    return true;
  }

  void copy(Range range) {
    if (!plan_.empty() && plan_.back().type == Type::copy && plan_.back().range.end == range.begin) {
      plan_.back().range.end = range.end;
    } else {
      plan_.push_back({Type::copy, range});
    }
  }

  Plan& plan_;
  const Origin& origin_;
  const TokenTable& tokens_;
  const Range range_;
  // The end of the token or child that was matched last.
  std::uint32_t cursor_;
  // The end of each child, by its beginning.
  std::map<std::uint32_t, std::uint32_t> children_;
  // Where the tokens with each text begin that no word has taken.
  std::map<std::string_view, std::set<std::uint32_t>> unused_;
  std::unordered_set<std::uint32_t> copied_gaps_;
  std::vector<Word> words_;
};

}  // namespace

void add_respelled(Plan& plan, const Object& object, const Printed& printed) {
  Respeller(plan, object, printed).write();
}

}  // namespace rubynode::internal::code
