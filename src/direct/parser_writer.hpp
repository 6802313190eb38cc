#pragma once

#include <string>

#include "direct/bison_code.hpp"
#include "direct/lr_automaton.hpp"

namespace rubynode::direct {

// Bison's parser with a `yyparse` that has a block of code for each state and each rule.
std::string write_parser(const LrAutomaton& automaton, const BisonCode& stock);

}  // namespace rubynode::direct
