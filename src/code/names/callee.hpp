#pragma once

#include "code/model/object.hpp"

// A Call's `function`: what it calls, as an object.
namespace rubynode::internal::code {

// The Lambda of `->(a) { a }.call(1)`, or the Block of `proc { }.call`; null for a call by name.
Object* anonymous_function(Object& call);
// A new SymbolLiteral with the call's `fn`.
Object& name_as_symbol(const Object& call, Pool& pool);

// `function` is a SymbolLiteral, a Lambda or a Block. Throws std::invalid_argument, and then changes nothing.
void set_function(Object& call, Object& function);

}  // namespace rubynode::internal::code
