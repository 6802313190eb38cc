#pragma once

#include <functional>
#include <string>
#include <unordered_map>

#include "tree/document.hpp"
#include "unparse/precedence.hpp"

namespace rubynode::internal {

// Each node that stands where an expression can, and what that place allows.
using Places = std::unordered_map<const NODE*, Place>;
Places places_of(const Document& document);

// The document's source, with each node that `is_changed` printed anew in the place of its range.
//
// What is reprinted is always a whole expression, so a changed part of one, such as a list or a clause, takes
// the expression around it along. The expressions inside it keep their text unless they are changed too,
// `synthetic`, or outside its range. Reprinted text has as many lines as the text that it replaces.
std::string splice(const Document& document, const std::function<bool(const NODE&)>& is_changed);

}  // namespace rubynode::internal
