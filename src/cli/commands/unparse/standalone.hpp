#pragma once

#include <string>

namespace rubynode::cli {

// Takes rubynode out of a lowered program: `rubynode run` from its `#!` line, and `require
// "rubynode/increment"`. Every line keeps its number.
std::string standalone(std::string lowered);

}  // namespace rubynode::cli
