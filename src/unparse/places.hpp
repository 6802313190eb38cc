#pragma once

#include <functional>
#include <unordered_map>

#include "tree/document.hpp"
#include "unparse/precedence.hpp"

namespace rubynode::internal {

// Each node that stands where an expression can, and what that place allows.
using Places = std::unordered_map<const NODE*, Place>;

// Of the whole program, but not from inside the expressions that `skips` chooses.
Places places_of(const Document& document, const std::function<bool(const NODE*)>& skips = nullptr);
// Adds the outermost expressions inside one that has been skipped.
void add_places_inside(const Document& document, NODE* skipped, Places& places);

}  // namespace rubynode::internal
