#pragma once

#include <string>

namespace rubynode::cli {

// Takes rubynode out of a lowered program: `rubynode run` from its `#!` line, and `require
// "rubynode/increment"`. Every line keeps its number. Warns, naming `path`, of what it cannot take out.
std::string standalone(std::string lowered, const std::string& path);

}  // namespace rubynode::cli
