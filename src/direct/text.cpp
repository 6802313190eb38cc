#include "direct/text.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace rubynode::direct {
namespace {

std::size_t position_of(std::string_view text, std::string_view marker) {
  const std::size_t position = text.find(marker);
  if (position == std::string_view::npos) {
    throw Unsupported("the generated code lacks `" + std::string(marker) + '`');
  }
  return position;
}

bool is_name_character(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

// Of the comment, literal, name, number or other character that the code begins with.
std::size_t length_of_first_piece(std::string_view code) {
  if (code.starts_with("//") || code.starts_with("#line ")) return std::min(code.find('\n'), code.size());
  if (code.starts_with("/*")) return position_of(code, "*/") + 2;
  std::size_t length = 1;
  if (code.front() == '"' || code.front() == '\'') {
    while (length < code.size() && code[length] != code.front()) length += code[length] == '\\' ? 2 : 1;
    return std::min(length + 1, code.size());
  }
  if (!is_name_character(code.front())) return 1;
  const bool is_number = std::isdigit(static_cast<unsigned char>(code.front())) != 0;
  while (length < code.size() && (is_name_character(code[length]) || (is_number && code[length] == '\'')))
    ++length;
  return length;
}

}  // namespace

std::string_view before(std::string_view text, std::string_view marker) {
  return text.substr(0, position_of(text, marker));
}

std::string_view after(std::string_view text, std::string_view marker) {
  return text.substr(position_of(text, marker) + marker.size());
}

std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
  return before(after(text, open), close);
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

int number_at(std::string_view text) {
  int number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) {
    throw Unsupported("the generated code has `" + std::string(text.substr(0, text.find('\n'))) +
                      "` for a number");
  }
  return number;
}

std::set<std::string_view> identifiers_in(std::string_view code) {
  std::set<std::string_view> names;
  while (!code.empty()) {
    const std::string_view piece = code.substr(0, length_of_first_piece(code));
    if (std::isalpha(static_cast<unsigned char>(piece.front())) != 0 || piece.front() == '_')
      names.insert(piece);
    code.remove_prefix(piece.size());
  }
  return names;
}

}  // namespace rubynode::direct
