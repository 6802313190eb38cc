#pragma once

#include <ruby.h>

#include "code/model/object.hpp"
#include "ruby/boundary.hpp"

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

// Raises FrozenError if the object is frozen.
void check_unfrozen(const code::Object& object);
// Like `code_of`, for an object that is about to be edited.
code::Object& editable(VALUE wrapper);
// Like `code_of`, for an object that `holder`'s tree is about to take: a frozen one is copied.
code::Object& given_to(const code::Object& holder, VALUE wrapper);

// `read` fills a new forest, and gives the object to wrap.
template <typename Read>
VALUE in_new_forest(Read read, VALUE klass = Qnil) {
  // Near enough to pace the collector.
  constexpr std::size_t kSmallestForest = std::size_t{5} * 1024;
  constexpr std::size_t kBytesPerSourceByte = 28;
  const std::shared_ptr<code::Forest> forest = code::Forest::make();
  code::Object& object = read(*forest);
  const std::size_t weight = kSmallestForest + kBytesPerSourceByte * object.root().written.range.size();
  return protect(
      [&] { return NIL_P(klass) ? wrap_code(&object, weight) : wrap_code_as(klass, object, weight); });
}

}  // namespace rubynode::gem
