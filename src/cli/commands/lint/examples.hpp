#pragma once

#include <span>

#include "cli/command.hpp"
#include "cli/commands/lint/rule.hpp"
#include "cli/io/inputs.hpp"

namespace rubynode::cli::lint {

// `lint --test`: tries each rule alone on its examples, and prints the failures and a count.
Status test_examples(std::span<const Rule* const> rules, const Inputs& inputs);

}  // namespace rubynode::cli::lint
