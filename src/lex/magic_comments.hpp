#pragma once

#include "tree/document.hpp"

namespace rubynode::internal {

// Records and applies what the `#` comment says about the program, if anything.
// `in_header` means that no token comes before it.
void read_magic_comment(Document& document, Range comment, bool in_header);

}  // namespace rubynode::internal
