#pragma once

#include <vector>

#include "code/model/object.hpp"

namespace rubynode::internal::code {

// The same code, whatever its spelling and parentheses.
bool equal(Object& left, Object& right);

// The object inside any parentheses that hold nothing else.
Object& without_parentheses(Object& object);
// The class and the flags that count in a comparison.
Kind plain_kind(const Object& object);
std::uint8_t significant_flags(Object& object);
// Whether the classes, names, flags and values agree; children aside.
bool same_label(Object& left, Object& right);
// The children that count in a comparison: not empty keywords, and not an empty `else` that means nothing.
std::vector<Object*> significant(Object& holder, int slot);
// `a`, `a()` or a local Variable.
bool is_bare_name(Object& object);

}  // namespace rubynode::internal::code
