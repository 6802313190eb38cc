#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/source.hpp"
#include "cli/format/printable.hpp"

// Small pieces of what the commands print.
namespace rubynode::cli {

// "1 file", "2 files"
std::string counted(std::size_t count, const std::string& noun);

// Ends the last field of `line` with spaces: up to `column`, and at least one.
void pad(std::string& line, std::size_t column);

// "LINE:COLUMN"
std::string position_of(std::uint32_t offset, const internal::Source& source);

// The text with its tabs and line breaks as they are, and the rest made printable. CRLF becomes a line feed.
std::string printable_lines(std::string_view text, Printable& printable);

}  // namespace rubynode::cli
