#include "cli/format/text.hpp"

#include <algorithm>

namespace rubynode::cli {

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

void pad(std::string& line, std::size_t column) {
  line.append(column - std::min(internal::Encoding::kUtf8.count_chars(line), column - 1), ' ');
}

std::string position_of(std::uint32_t offset, const internal::Source& source) {
  return std::to_string(source.line(offset)) + ':' + std::to_string(source.char_column(offset) + 1);
}

std::string printable_lines(std::string_view text, Printable& printable) {
  std::string shown;
  while (true) {
    const std::size_t end = text.find_first_of("\t\n");
    if (end == std::string_view::npos) return shown + printable.all(text);
    const bool is_crlf = text.substr(0, end + 1).ends_with("\r\n");
    shown.append(printable.all(text.substr(0, is_crlf ? end - 1 : end))).push_back(text[end]);
    text.remove_prefix(end + 1);
  }
}

}  // namespace rubynode::cli
