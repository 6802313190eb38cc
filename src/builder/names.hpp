#pragma once

#include "base/symbol.hpp"

// For names that reach the builder as text: keys, labels and the groups of a regexp.
namespace rubynode::internal {

// Whether it has the form of a local variable's name.
bool is_local_name(Symbol name);

}  // namespace rubynode::internal
