#pragma once

#include <span>

#include <ruby.h>
#include <ruby/encoding.h>

#include "rubynode/parse_options.hpp"
#include "rubynode/syntax_error.hpp"

// Targets and warnings as Ruby has them. Any of this may raise.
namespace rubynode::gem {

// Of `target:`, which is a String such as "3.3". Nil and undefined stand for the running Ruby.
RubyVersion target_of(VALUE text);

void define_diagnostic();
// An Array of RubyNode::Diagnostic. `file` is the String that they all name.
VALUE diagnostics_for_ruby(std::span<const Diagnostic> diagnostics, VALUE file, rb_encoding* encoding);

}  // namespace rubynode::gem
