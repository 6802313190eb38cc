#include "cli/format/diff.hpp"

#include <dtl/dtl.hpp>

#include <algorithm>
#include <unordered_map>
#include <vector>

namespace rubynode::cli {
namespace {

constexpr std::size_t kContextLines = 3;

// Each with its line break.
std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size()))
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
  return lines;
}

// The lines from `before` and from `after` on differ, up to the two ends.
struct ChangedLines {
  std::size_t before;
  std::size_t after;
  std::size_t before_end;
  std::size_t after_end;
};

// The lines that the other text has too, as numbers. The search takes time with the square of the
// differences, and most of those are lines that it need not see.
struct SharedLines {
  std::vector<int> numbers;
  std::vector<std::size_t> places;
};

std::vector<ChangedLines> changes_between(const std::vector<std::string_view>& before,
                                          const std::vector<std::string_view>& after) {
  std::unordered_map<std::string_view, int> numbers;
  for (const std::string_view line : before) numbers.emplace(line, 0);
  SharedLines ours;
  SharedLines theirs;
  int count = 0;
  for (std::size_t place = 0; place < after.size(); ++place) {
    const auto found = numbers.find(after[place]);
    if (found == numbers.end()) continue;
    if (found->second == 0) found->second = ++count;
    theirs.numbers.push_back(found->second);
    theirs.places.push_back(place);
  }
  for (std::size_t place = 0; place < before.size(); ++place) {
    if (numbers[before[place]] == 0) continue;
    ours.numbers.push_back(numbers[before[place]]);
    ours.places.push_back(place);
  }
  dtl::Diff<int> diff(ours.numbers, theirs.numbers);
  diff.compose();

  std::vector<ChangedLines> changes;
  ChangedLines next = {};
  const auto meet = [&](std::size_t left, std::size_t right) {
    if (left > next.before || right > next.after) changes.push_back({next.before, next.after, left, right});
    next = {left + 1, right + 1, 0, 0};
  };
  auto left = ours.places.begin();
  auto right = theirs.places.begin();
  for (const auto& step : diff.getSes().getSequence()) {
    if (step.second.type == dtl::SES_COMMON) meet(*left, *right);
    if (step.second.type != dtl::SES_ADD) ++left;
    if (step.second.type != dtl::SES_DELETE) ++right;
  }
  meet(before.size(), after.size());
  return changes;
}

// As GNU diff writes a name that `patch` would otherwise cut short.
std::string quoted_path(const std::string& path) {
  const auto is_plain = [](unsigned char c) { return c > ' ' && c != '"' && c != '\\' && c != 0x7F; };
  if (std::all_of(path.begin(), path.end(), is_plain)) return path;
  std::string quoted = "\"";
  for (const unsigned char c : path) {
    if (is_plain(c) || c == ' ') {
      quoted += static_cast<char>(c);
    } else {
      quoted += {'\\', static_cast<char>('0' + c / 64), static_cast<char>('0' + c / 8 % 8),
                 static_cast<char>('0' + c % 8)};
    }
  }
  return quoted + '"';
}

std::string hunk_range(std::size_t begin, std::size_t end) {
  return std::to_string(begin + (end > begin ? 1 : 0)) + ',' + std::to_string(end - begin);
}

}  // namespace

std::vector<TextEdit> line_edits(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = lines_of(before);
  const std::vector<std::string_view> new_lines = lines_of(after);
  const auto start = [](std::string_view text, const std::vector<std::string_view>& lines, std::size_t line) {
    return static_cast<std::uint32_t>(line < lines.size() ? lines[line].data() - text.data()
                                                          : std::ssize(text));
  };
  std::vector<TextEdit> edits;
  for (const ChangedLines& change : changes_between(old_lines, new_lines)) {
    const std::uint32_t begin = start(after, new_lines, change.after);
    edits.push_back({{start(before, old_lines, change.before), start(before, old_lines, change.before_end)},
                     after.substr(begin, start(after, new_lines, change.after_end) - begin)});
  }
  return edits;
}

std::string unified_diff(const std::string& path, std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = lines_of(before);
  const std::vector<std::string_view> new_lines = lines_of(after);
  const std::vector<ChangedLines> changes = changes_between(old_lines, new_lines);
  std::string out = "--- " + quoted_path(path) + "\n+++ " + quoted_path(path) + '\n';
  const auto add = [&out](char sign, const std::vector<std::string_view>& lines, std::size_t begin,
                          std::size_t end) {
    for (; begin < end; ++begin) {
      out.append(1, sign).append(lines[begin]);
      if (!lines[begin].ends_with('\n')) out += "\n\\ No newline at end of file\n";
    }
  };
  for (auto first = changes.begin(); first != changes.end();) {
    auto last = first;
    while (last + 1 != changes.end() && last[1].before - last->before_end <= 2 * kContextLines) ++last;
    const std::size_t above = std::min(first->before, kContextLines);
    const std::size_t below = std::min(old_lines.size() - last->before_end, kContextLines);
    out += "@@ -" + hunk_range(first->before - above, last->before_end + below) + " +" +
           hunk_range(first->after - above, last->after_end + below) + " @@\n";
    for (std::size_t same = first->before - above; first <= last; same = first++->before_end) {
      add(' ', old_lines, same, first->before);
      add('-', old_lines, first->before, first->before_end);
      add('+', new_lines, first->after, first->after_end);
    }
    add(' ', old_lines, last->before_end, last->before_end + below);
  }
  return out;
}

}  // namespace rubynode::cli
