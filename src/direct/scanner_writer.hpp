#pragma once

#include <string>

#include "direct/dfa.hpp"
#include "direct/flex_code.hpp"

namespace rubynode::direct {

// A scanner with a block of code for each state of the DFA, which writes nothing into the text.
std::string write_scanner(const Dfa& dfa, const FlexCode& stock);

}  // namespace rubynode::direct
