#pragma once

#include <memory>
#include <string>

#include "tree/document.hpp"

namespace rubynode::internal::code {

// The source as plain Ruby: each expression that holds a node marked `extension` is written anew. Throws
// SyntaxError, at the place in the source, if Ruby has no text for it.
std::string lower(const std::shared_ptr<Document>& document);

}  // namespace rubynode::internal::code
