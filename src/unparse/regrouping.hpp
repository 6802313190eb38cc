#pragma once

#include <unordered_set>

#include "tree/document.hpp"

namespace rubynode::internal {

// The operands that Ruby would group otherwise, because an experiment has changed the precedence of its
// operators. Their text needs parentheses that the source lacks. Empty, at no cost, for Ruby's own
// precedence.
std::unordered_set<const NODE*> regrouped_operands(const Document& document);

}  // namespace rubynode::internal
