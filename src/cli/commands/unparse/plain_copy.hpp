#pragma once

#include <string>

#include "cli/command.hpp"
#include "cli/io/inputs.hpp"

namespace rubynode::cli {

// Copies the inputs into `folder`, with their Ruby lowered. Throws Failure, before it writes anything, if
// that would change an input.
Status write_plain_copy(Inputs inputs, const std::string& folder);

}  // namespace rubynode::cli
