#pragma once

#include "cli/commands/compare/comparison.hpp"
#include "dump/formats.hpp"

namespace rubynode::cli {

void write_json(const Comparison& comparison, const internal::Drain& drain);

}  // namespace rubynode::cli
