#pragma once

#include "load/ruby_functions.hpp"
#include "rubynode/parse_options.hpp"

namespace rubynode::load {

// Defines the methods of `Lowering` that take a file from its path to Ruby's compiler.
void define_file_methods(RubyValue lowering, RubyVersion target);

}  // namespace rubynode::load
