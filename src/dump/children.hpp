#pragma once

#include <vector>

#include "tree/document.hpp"

namespace rubynode::internal {

// The nodes in the slots, or the items of an `array` or `block`, in the order in which they begin.
std::vector<NODE*> children_of(const NODE& node);

// Null unless the node was written as a heredoc.
const Heredoc* heredoc_of(const NODE& node, const Document& document);

}  // namespace rubynode::internal
