#pragma once

#include <string_view>

#include "tree/document.hpp"

// What the lexer and the builder record of syntax that Ruby does not have.
namespace rubynode::internal {

// A strict parse refuses the text.
void note_extension(Document& document, Range range);

// The same, and `lower` will write `text` in its place.
void note_spelling(Document& document, Range range, std::string_view text);

}  // namespace rubynode::internal
