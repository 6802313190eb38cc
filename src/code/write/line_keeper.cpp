#include "code/write/line_keeper.hpp"

#include <algorithm>
#include <limits>

namespace rubynode::internal::code {
namespace {

// A guess, which the check of the text confirms: whether a line break between the two changes nothing.
bool ignores_line_break(std::string_view before, std::string_view after) {
  before = before.substr(0, before.find_last_not_of(" \t") + 1);
  after.remove_prefix(std::min(after.find_first_not_of(" \t"), after.size()));
  const bool awaits_operand = before.empty() ||
                              std::string_view("([{,;=|&+-*/%<>.^").find(before.back()) != before.npos ||
                              before.ends_with(" ?") || before.ends_with(" :");
  return awaits_operand || after.starts_with("&.") || (after.starts_with('.') && !after.starts_with("..")) ||
         (!after.empty() && std::string_view(")]}#\r\n").find(after.front()) != after.npos);
}

}  // namespace

void LineKeeper::reach(OutputBuffer& buffer, std::uint32_t offset, std::string_view text) {
  if (buffer.is_in_heredoc()) return;
  const Source& source = home_.document()->source;
  const auto shortfall = [&] {
    const std::ptrdiff_t lines =
        source.line(offset) - source.first_line() - static_cast<std::ptrdiff_t>(buffer.finished_lines());
    return lines > 0 ? lines - static_cast<std::ptrdiff_t>(buffer.waiting_lines()) : lines;
  };
  if (!is_decided_) return pieces_.push_back({offset, shortfall()});
  if (!pieces_[reached_++].gets_its_line || shortfall() <= 0) return;

  const bool begins_line = buffer.at_line_start();
  const std::string indentation = begins_line ? buffer.indentation() : std::string(home_.indentation(offset));
  const bool is_plain = begins_line || (may_guess_ && ignores_line_break(buffer.line(), text));
  if (is_plain) buffer.drop_separator();
  while (shortfall() > 0) buffer.break_line(is_plain);
  const std::size_t code = text.find_first_not_of(" \t\r");
  if (code == text.npos || text[code] != '\n') buffer.print(indentation, {});
}

// A piece that lies further on in the source than all before it is in order. No earlier piece may take the
// line breaks that it needs.
bool LineKeeper::decide() {
  std::vector<bool> is_in_order;
  std::uint32_t furthest = 0;
  for (const Piece& piece : pieces_) {
    is_in_order.push_back(piece.offset >= furthest);
    furthest = std::max(furthest, piece.offset);
  }
  std::ptrdiff_t most = std::numeric_limits<std::ptrdiff_t>::max();
  for (std::size_t index = pieces_.size(); index-- > 0;) {
    Piece& piece = pieces_[index];
    piece.gets_its_line = 0 < piece.shortfall && piece.shortfall <= most;
    if (is_in_order[index]) most = std::min(most, piece.shortfall);
  }
  is_decided_ = true;
  return std::ranges::any_of(pieces_, &Piece::gets_its_line);
}

}  // namespace rubynode::internal::code
