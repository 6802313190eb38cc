#include "cli/commands/lsp/text.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "display/converter.hpp"

namespace rubynode::cli::lsp {

using internal::Encoding;

// ASCII stays as it is, as in Ruby. To iconv, the backslash of Shift_JIS is a yen sign.
std::optional<std::string> recoded(std::string_view text, Encoding from, Encoding to) {
  if (from == to || internal::is_ascii(text)) return std::string(text);
  display::Converter converter(from, to);
  std::string result;
  while (!text.empty()) {
    std::string character(text.substr(0, from.char_length(text)));
    if (character.empty()) return std::nullopt;
    text.remove_prefix(character.size());
    if (!internal::is_ascii(character)) {
      character = converter.convert(character);
      if (character.empty() || to.char_length(character) != character.size()) return std::nullopt;
    }
    result += character;
  }
  return result;
}

Text::Text(std::string unicode, Encoding encoding) {
  constexpr std::uint32_t kBytesOfSurrogatePair = 4;
  std::optional<std::string> converted;
  if (encoding != encoding_) converted = recoded(unicode, encoding_, encoding);
  if (converted) encoding_ = encoding;
  const std::string_view bytes = converted ? *converted : unicode;
  const auto length_of = [](Encoding of, std::string_view text) {
    return std::max(static_cast<std::uint32_t>(of.char_length(text)), 1U);
  };

  std::uint32_t offset = 0;
  std::uint32_t units = 0;
  std::uint32_t line = 0;
  for (std::string_view rest = unicode; !rest.empty();) {
    const auto is_special = [](char c) { return static_cast<signed char>(c) <= '\r'; };
    const auto plain = static_cast<std::uint32_t>(std::ranges::find_if(rest, is_special) - rest.begin());
    rest.remove_prefix(plain);
    offset += plain;
    units += plain;
    if (rest.empty()) break;

    const std::uint32_t size = rest.starts_with("\r\n") ? 2 : length_of(Encoding::kUtf8, rest);
    WideCharacter character = {{offset, offset + size}, {units, units + size}};
    if (rest.front() == '\n' || rest.front() == '\r') {
      lines_.push_back({std::exchange(line, offset + size), offset});
    } else if (size > 1) {
      character.bytes.end = offset + length_of(encoding_, bytes.substr(offset));
      character.units.end = units + (size == kBytesOfSurrogatePair ? 2 : 1);
      wide_characters_.push_back(character);
    }
    rest.remove_prefix(size);
    offset = character.bytes.end;
    units = character.units.end;
  }
  lines_.push_back({line, offset});
  bytes_ = converted ? std::move(*converted) : std::move(unicode);
}

std::uint32_t Text::convert(std::uint32_t place, Range WideCharacter::*from, Range WideCharacter::*to) const {
  const auto next =
      std::partition_point(wide_characters_.begin(), wide_characters_.end(),
                           [&](const WideCharacter& one) { return (one.*from).begin <= place; });
  if (next == wide_characters_.begin()) return place;
  const WideCharacter& last = next[-1];
  return place < (last.*from).end ? (last.*to).begin : (last.*to).end + (place - (last.*from).end);
}

std::uint32_t Text::units_before(std::uint32_t offset) const {
  return convert(offset, &WideCharacter::bytes, &WideCharacter::units);
}

Position Text::position(std::uint32_t offset) const {
  const auto line = std::ranges::upper_bound(lines_, offset, {}, &Range::begin) - 1;
  return {static_cast<std::uint32_t>(line - lines_.begin()),
          units_before(std::min(offset, line->end)) - units_before(line->begin)};
}

std::uint32_t Text::offset(Position position) const {
  if (position.line >= lines_.size()) return lines_.back().end;
  const Range line = lines_[position.line];
  const std::uint32_t units = std::min(units_before(line.begin) + position.character, units_before(line.end));
  return convert(units, &WideCharacter::units, &WideCharacter::bytes);
}

std::uint32_t Text::offset(Param position) const {
  return offset(Position{position["line"].natural(), position["character"].natural()});
}

Range Text::range(Param range) const {
  const Range found = {offset(range["start"]), offset(range["end"])};
  if (found.begin > found.end) range["end"].must_be("at or after 'start'");
  return found;
}

Json Text::json(Range range) const {
  const auto json_of = [this](std::uint32_t offset) {
    const auto [line, character] = position(offset);
    return Json::object({{"line", line}, {"character", character}});
  };
  return Json::object({{"start", json_of(range.begin)}, {"end", json_of(range.end)}});
}

}  // namespace rubynode::cli::lsp
