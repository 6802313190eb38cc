#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/encoding.hpp"
#include "display/converter.hpp"

namespace rubynode::display {

// Turns text in a source encoding into UTF-8 that cannot command or reorder a terminal. What is invisible or
// invalid becomes an escape, such as \x1B or \u{202E}.
class Printable {
 public:
  struct Character {
    std::string text;
    // On a terminal.
    std::size_t columns;
    // In the source.
    std::size_t bytes;
  };

  explicit Printable(internal::Encoding encoding);

  // The first character of a text that is not empty.
  Character first(std::string_view text);
  // The same, with the characters that joiners tie to it, as in an emoji of a family or a word in Persian.
  // A terminal may or may not join them, so the columns are a guess.
  Character first_joined(std::string_view text);
  std::string all(std::string_view text);

 private:
  // Empty if Unicode has no such character, or the system does not know the encoding.
  std::string to_utf8(std::string_view character);

  internal::Encoding encoding_;
  Converter converter_;
};

// The text with its tabs and line breaks as they are, and the rest made printable. CRLF becomes a line feed.
std::string printable_lines(std::string_view text, Printable& printable);

// The same JSON, with \uXXXX for the controls and invisible characters that JSON allows in a string.
std::string printable_json(std::string_view json);

}  // namespace rubynode::display
