#pragma once

#include <ruby.h>

#include "code/model/object.hpp"

// The instances of RubyNode::AST::Node. Each code object has one at most, so `equal?` is identity. Those of
// one forest live and die together: whatever keeps a code object, and may wrap it later, must mark one of
// them.
namespace rubynode::gem {

namespace code = internal::code;

// Defines RubyNode::AST and its classes when it is first called.
VALUE code_class(code::Kind kind);

// Nil for null. `weight` is the memory that a new forest brings, for the garbage collector.
VALUE wrap_code(code::Object* object, std::size_t weight = 0);
// For a new object, whose class may be a subclass of the usual one.
VALUE wrap_code_as(VALUE klass, code::Object& object, std::size_t weight);
// An Array.
VALUE wrap_all(code::Objects objects);
// Raises TypeError for anything but an AST::Node.
code::Object& code_of(VALUE wrapper);

}  // namespace rubynode::gem
