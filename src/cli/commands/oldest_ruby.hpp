#pragma once

#include "cli/command.hpp"
#include "cli/io/inputs.hpp"

namespace rubynode::cli {

// `check --oldest`: prints the oldest Ruby that reads the programs, and the places that demand it.
Status report_oldest_ruby(const Inputs& inputs, bool as_json);

}  // namespace rubynode::cli
