#include "project/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace rubynode::project {
namespace {

// Levenshtein's, without regard to case.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const bool is_same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(to[at - 1]));
      diagonal =
          std::exchange(row[at], std::min({diagonal + (is_same ? 0 : 1), row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string suggestion(std::string_view wrong, const std::vector<std::string_view>& words) {
  const auto distance = [wrong](std::string_view word) { return edit_distance(wrong, word); };
  const std::string_view nearest = std::ranges::min(words, {}, distance);
  if (distance(nearest) <= std::max<std::size_t>(2, nearest.size() / 3))
    return "did you mean '" + std::string(nearest) + "'?";
  std::string text = "the choices are ";
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (index > 0) text += index + 1 < words.size() ? ", " : " and ";
    text += words[index];
  }
  return text;
}

}  // namespace rubynode::project
