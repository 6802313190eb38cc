#pragma once

#include <string_view>
#include <vector>

#include "tree/literal.hpp"

namespace rubynode::internal {

// The names of a regexp's `(?<name>...)` and `(?'name'...)` groups, each once, in the order of the source.
std::vector<std::string_view> named_groups(const Literal& regexp);

}  // namespace rubynode::internal
