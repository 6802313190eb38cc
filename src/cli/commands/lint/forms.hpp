#pragma once

#include <string_view>
#include <vector>

#include "cli/commands/lint/rule.hpp"

namespace rubynode::cli::lint {

// These keys may stand in a rule, and beside each of its several patterns.
std::vector<std::string_view> form_keys();

// Compiles the patterns of a rule, with their constraints and fixes. Throws project::SettingsError.
std::vector<Rule::Form> read_forms(const project::Yaml& rule);

}  // namespace rubynode::cli::lint
