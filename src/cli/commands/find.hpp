#pragma once

#include <optional>
#include <string>

#include "cli/io/inputs.hpp"
#include "code/match/template.hpp"

namespace rubynode::cli {

// Parses the PATTERN or REPLACEMENT operand; `name` stands for its file in messages. Throws Failure if it is
// missing or has errors.
internal::code::TemplateSource parse_operand(const std::string& name, const std::optional<std::string>& code,
                                             const Inputs& inputs);

}  // namespace rubynode::cli
