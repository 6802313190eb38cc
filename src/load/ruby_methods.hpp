#pragma once

#include <exception>
#include <initializer_list>
#include <string>
#include <string_view>

#include "load/lowering.hpp"
#include "load/ruby_functions.hpp"

// What the methods of `Lowering` share. Only the loader calls them, with the right types, so Ruby does not
// raise past their destructors.
namespace rubynode::load {

inline std::string_view view_of(RubyValue string) {
  const char* const bytes = rb_string_value_ptr(&string);
  return {bytes, static_cast<std::size_t>(rb_str_offset(string, rb_str_strlen(string)))};
}

inline std::string bytes_of(RubyValue string) { return std::string(view_of(string)); }
inline RubyValue binary_string(std::string_view bytes) { return rb_str_new(bytes.data(), std::ssize(bytes)); }
// No collection frees or moves it.
inline RubyValue symbol(const char* name) { return rb_id2sym(rb_intern(name)); }

inline RubyValue array(std::initializer_list<RubyValue> items) {
  return rb_ary_new_from_values(std::ssize(items), items.begin());
}

// Ruby's `true` differs from version to version, and its `false` is 0 in all.
constexpr RubyValue kFalse = 0;
inline RubyValue truth(bool value) { return value ? symbol("yes") : kFalse; }

// The verdict, the text unless it is plain, and whether it is unfinished.
inline RubyValue result_of(const Lowering& lowering) {
  constexpr const char* kVerdicts[] = {"plain", "lowered", "invalid_plain", "invalid"};
  const bool is_plain = lowering.verdict == Lowering::Verdict::plain;
  return array({symbol(kVerdicts[static_cast<int>(lowering.verdict)]),
                is_plain ? kFalse : binary_string(lowering.text), truth(lowering.is_unfinished())});
}

template <auto function, typename... Arguments>
RubyValue guarded(Arguments... arguments) {
  RubyValue message = kFalse;
  try {
    return function(arguments...);
  } catch (const std::exception& error) {
    message = binary_string(error.what());
  }
  rb_exc_raise(rb_exc_new_str(rb_path2class("LoadError"), message));
}

template <auto function, typename... Arguments>
void define_as(RubyValue (*)(RubyValue, Arguments...), RubyValue owner, const char* name) {
  RubyValue (*const method)(RubyValue, Arguments...) = guarded<function, RubyValue, Arguments...>;
  rb_define_singleton_method(owner, name, reinterpret_cast<void (*)()>(method), sizeof...(Arguments));
}

// Makes `function` a method of `owner` itself. What it throws becomes a LoadError.
template <auto function>
void define(RubyValue owner, const char* name) {
  define_as<function>(function, owner, name);
}

}  // namespace rubynode::load
