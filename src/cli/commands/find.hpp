#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cli/io/inputs.hpp"
#include "tree/document.hpp"

namespace rubynode::cli {

// Parses the PATTERN or REPLACEMENT operand; `name` stands for its file in messages. Throws Failure if it is
// missing or has errors.
std::shared_ptr<internal::Document> parse_operand(const std::string& name,
                                                  const std::optional<std::string>& code,
                                                  const Inputs& inputs);

}  // namespace rubynode::cli
