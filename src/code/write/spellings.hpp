#pragma once

#include <string>

#include "tree/document.hpp"

namespace rubynode::internal::code {

// The source with each of the document's `spellings` in the place of its text. No line moves.
std::string with_plain_spellings(const Document& document);

}  // namespace rubynode::internal::code
