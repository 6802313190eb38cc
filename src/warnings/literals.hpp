#pragma once

#include <optional>
#include <string>

#include "tree/node.hpp"

namespace rubynode::internal {

// For a literal without parts: a text that is the same for those that are `eql?`. The node may be null.
std::optional<std::string> identity_of(const NODE* node);

// Such a literal, or an array or hash of nothing else.
bool is_made_of_literals(const NODE& node);

}  // namespace rubynode::internal
