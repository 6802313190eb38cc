#include "code/write/spellings.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace rubynode::internal::code {
namespace {

constexpr std::string_view kSpacesAndTabs = " \t";

// The line breaks of text that goes. Where a bare one is harmless, it keeps the comment before it.
std::string line_breaks_in(const Document& document, Range range, bool are_harmless) {
  const std::string_view text = document.source.text();
  std::string breaks;
  const std::string_view until_end = text.substr(0, range.end);
  for (std::size_t start = range.begin, end = 0; (end = until_end.find('\n', start)) != text.npos;
       start = end + 1) {
    const auto comment = std::ranges::lower_bound(document.comments, start, {}, &Range::begin);
    if (!are_harmless) {
      breaks += " \\";
    } else if (comment != document.comments.end() && comment->end <= end) {
      breaks.append(" ").append(document.source.text(*comment));
    }
    breaks += end > 0 && text[end - 1] == '\r' ? "\r\n" : "\n";
  }
  return breaks;
}

}  // namespace

std::string with_plain_spellings(const Document& document) {
  std::vector<Spelling> spellings = document.spellings;
  std::ranges::stable_sort(spellings, {},
                           [](const Spelling& one) { return std::tuple(one.range.begin, ~one.range.end); });
  const std::string_view source = document.source.text();
  std::string result;
  std::size_t copied = 0;
  for (const auto [range, text] : spellings) {
    // It lies in one that has been replaced.
    if (range.begin < copied) continue;
    result += source.substr(copied, range.begin - copied);
    copied = range.end;
    const std::size_t before = result.find_last_not_of(kSpacesAndTabs);
    const std::size_t after = std::min(source.find_first_not_of(kSpacesAndTabs, range.end), source.size());
    const bool is_first =
        before == result.npos || std::string_view("\n([").find(result[before]) != result.npos;
    const bool is_last =
        after == source.size() || std::string_view("\r\n#);").find(source[after]) != source.npos;
    // Erased text takes the blanks on one side with it.
    if (text.empty() && is_first && !is_last) {
      copied = after;
    } else if (text.empty() && (is_last || after > range.end || source[after] == ',')) {
      result.resize(before + 1);
    }
    result.append(text).append(line_breaks_in(document, range, is_last || (is_first && text.empty())));
  }
  return result.append(source.substr(copied));
}

}  // namespace rubynode::internal::code
