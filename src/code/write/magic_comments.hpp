#pragma once

#include <memory>
#include <optional>
#include <string>

#include "code/write/purpose.hpp"
#include "tree/document.hpp"

namespace rubynode::internal::code {

// How the comments that Ruby itself obeys would have another effect in the new text; nothing if they have the
// same.
std::optional<std::string> change_of_magic_comments(const Document& before, const Document& after,
                                                    Purpose purpose);

}  // namespace rubynode::internal::code
