#pragma once

#include <cstddef>
#include <vector>

#include "tree/document.hpp"

namespace rubynode::internal {

// Where two trees mean different things, for text that has been read back. What printing may change does not
// count: parentheses, the order of a scope's locals, the values of `__LINE__` and `__FILE__`, and how a chain
// of `&&` nests. Gives the path from `left` to each difference, outermost node first.
std::vector<std::vector<const NODE*>> differences(NODE* left, NODE* right, std::size_t most);

// A node that a rule outside Ruby has built; null if there is none.
const NODE* first_extension(const Document& document);
inline bool has_extensions(const Document& document) { return first_extension(document) != nullptr; }

}  // namespace rubynode::internal
