#pragma once

#include <memory>
#include <string>

#include "tree/document.hpp"

namespace rubynode::internal::code {

// The source as plain Ruby: its spellings are replaced, and each expression that holds a node marked
// `extension` is written anew. Throws SyntaxError, at the place in the source, if Ruby has no text for it.
std::string lower(const std::shared_ptr<Document>& parsed);

}  // namespace rubynode::internal::code
