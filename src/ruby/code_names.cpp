// The names in code objects, and a call's function. lib/rubynode/ast/names.rb gives them their methods.

#include <optional>
#include <string>
#include <vector>

#include "code/handles.hpp"
#include "code/names/callee.hpp"
#include "code/names/inventory.hpp"
#include "code/names/rename.hpp"
#include "code/names/resolution.hpp"
#include "ruby/code_handles.hpp"
#include "ruby/definitions.hpp"
#include "ruby/values.hpp"

namespace rubynode::gem {
namespace {

// `kind` is nil, or the number of a NameKind.
template <std::vector<code::ListedName> code::Inventory::*list>
VALUE listed_names(VALUE /*native*/, VALUE self, VALUE kind) {
  const auto wanted = NIL_P(kind) ? std::nullopt : std::optional(static_cast<code::NameKind>(NUM2INT(kind)));
  const code::Inventory inventory = code::inventory_of(code_of(self), wanted);
  return protect([&] {
    const VALUE names = rb_ary_new();
    for (const auto& [text, encoding] : inventory.*list) rb_ary_push(names, string_of(text, encoding));
    return names;
  });
}

VALUE fresh_name(VALUE /*native*/, VALUE self, VALUE base) {
  const internal::Encoding encoding = encoding_of(base);
  const std::string name = code::fresh_name(code_of(self), bytes_of(base), encoding);
  return protect([&] { return string_of(name, encoding); });
}

VALUE locals_outside(VALUE /*native*/, VALUE self) {
  const std::vector<std::string> names = code::locals_outside(code_of(self));
  return protect([&] {
    const VALUE symbols = rb_ary_new();
    for (const std::string& name : names)
      rb_ary_push(symbols, symbol_of(name, code::encoding_of_names(code_of(self))));
    return symbols;
  });
}

VALUE rename_local(VALUE /*native*/, VALUE self, VALUE name, VALUE new_name) {
  const code::Renaming renaming(editable(self), bytes_of(name), bytes_of(new_name), encoding_of(new_name));
  protect([&] {
    for (const code::Object* const mention : renaming.mentions()) check_unfrozen(*mention);
    return Qnil;
  });
  renaming.apply();
  return self;
}

VALUE call_function(VALUE /*native*/, VALUE self) {
  code::Object& call = code_of(self);
  if (code::Object* const function = code::anonymous_function(call)) return wrap_code(function);
  // An edit of it would not reach the call.
  return rb_obj_freeze(in_new_forest([&](code::Forest & forest) -> auto& {
    return code::name_as_symbol(call, forest.pool());
  }));
}

VALUE set_call_function(VALUE /*native*/, VALUE self, VALUE function) {
  code::Object& call = editable(self);
  if (const code::Object* const former = code::anonymous_function(call)) check_unfrozen(*former->parent);
  code::set_function(call, given_to(call, function));
  return Qnil;
}

}  // namespace

void define_code_names(VALUE native) {
  define<listed_names<&code::Inventory::defined>>(native, "defined_names");
  define<listed_names<&code::Inventory::used>>(native, "used_names");
  define<fresh_name>(native, "fresh_name");
  define<locals_outside>(native, "locals_outside");
  define<rename_local>(native, "rename_local");
  define<call_function>(native, "function");
  define<set_call_function>(native, "set_function");
}

}  // namespace rubynode::gem
