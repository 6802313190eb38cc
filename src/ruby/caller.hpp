#pragma once

#include <optional>

#include <ruby.h>

#include "rubynode/parse_options.hpp"

// What `eval` would see in a binding, or for nil in the nearest caller outside Ruby's own code. These may
// raise.
namespace rubynode::gem {

// An Array of Symbols.
VALUE locals_in(VALUE binding);
// Slow: it compiles code.
std::optional<EnclosingMethod> method_around(VALUE binding);

}  // namespace rubynode::gem
