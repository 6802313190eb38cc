#include "build/named_groups.hpp"

#include <algorithm>
#include <unordered_set>

namespace rubynode::internal {
namespace {

class GroupFinder {
 public:
  explicit GroupFinder(const Literal& regexp)
      : rest_(regexp.text),
        encoding_(regexp.encoding),
        extended_{(regexp.regexp_options & regexp_option::extended) != 0} {}

  std::vector<std::string_view> find() && {
    while (!rest_.empty()) {
      const char c = take();
      if (c == '[') skip_class();
      if (c == '#' && extended_.back()) take_until('\n');
      if (c == '(') open_group();
      if (c == ')' && extended_.size() > 1) extended_.pop_back();
    }
    return std::move(names_);
  }

 private:
  // The first byte of the next character; a backslash takes the character after it along.
  char take() {
    const char first = rest_.front();
    if (first == '\\') rest_.remove_prefix(1);
    rest_.remove_prefix(std::min(rest_.size(), std::max<std::size_t>(encoding_.char_length(rest_), 1)));
    return first;
  }

  bool skip(std::string_view prefix) {
    const bool present = rest_.starts_with(prefix);
    if (present) rest_.remove_prefix(prefix.size());
    return present;
  }

  std::string_view take_until(char end) {
    const std::string_view taken = rest_.substr(0, rest_.find(end));
    rest_.remove_prefix(std::min(rest_.size(), taken.size() + 1));
    return taken;
  }

  void skip_class() {
    skip("^");
    skip("]");
    for (int depth = 1; depth > 0 && !rest_.empty();) {
      const char c = take();
      if (c == '[') ++depth;
      if (c == ']') --depth;
    }
  }

  void open_group() {
    if (skip("?#")) {
      while (!rest_.empty() && take() != ')') continue;
      return;
    }
    extended_.push_back(extended_.back());
    if (skip("?<=") || skip("?<!")) return;
    if (skip("?<")) return add(take_until('>'));
    if (skip("?'")) return add(take_until('\''));
    if (skip("?")) read_options();
  }

  // `(?x-i:...)` sets options inside the group, and `(?x-i)` for the rest of the group around it.
  void read_options() {
    const std::string_view options = rest_.substr(0, rest_.find_first_not_of("imxadu-"));
    rest_.remove_prefix(options.size());
    if (skip(")")) extended_.pop_back();
    if (const std::size_t x = options.rfind('x'); x != std::string_view::npos)
      extended_.back() = x < options.find('-');
  }

  void add(std::string_view name) {
    if (seen_.insert(name).second) names_.push_back(name);
  }

  std::string_view rest_;
  Encoding encoding_;
  // For each open group: whether `#` starts a comment there.
  std::vector<bool> extended_;
  std::vector<std::string_view> names_;
  std::unordered_set<std::string_view> seen_;
};

}  // namespace

std::vector<std::string_view> named_groups(const Literal& regexp) {
  if (regexp.text.find("(?") == std::string_view::npos) return {};
  return GroupFinder(regexp).find();
}

}  // namespace rubynode::internal
