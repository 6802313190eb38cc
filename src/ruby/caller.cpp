#include "ruby/caller.hpp"

#include <string_view>

#include <ruby/debug.h>

#include "ruby/boundary.hpp"
#include "ruby/values.hpp"

namespace rubynode::gem {
namespace {

bool is_built_in(std::string_view path) { return path.starts_with("<internal:"); }

VALUE nearest_user_binding(const rb_debug_inspector_t* frames, void* /*data*/) {
  const VALUE locations = rb_debug_inspector_backtrace_locations(frames);
  for (long index = 0; index < RARRAY_LEN(locations); ++index) {
    const VALUE binding = rb_debug_inspector_frame_binding_get(frames, index);
    const VALUE path = rb_funcall(RARRAY_AREF(locations, index), rb_intern("path"), 0);
    if (!NIL_P(binding) && RB_TYPE_P(path, T_STRING) && !is_built_in(bytes_of(path))) return binding;
  }
  return Qnil;
}

VALUE binding_of_caller() { return rb_debug_inspector_open(nearest_user_binding, nullptr); }

// Kernel#local_variables reads the nearest frame of Ruby code, which under `then(&:parse_to_nodes)` is one
// of Ruby's own, and finds none under `map(&:parse_to_nodes)`. The much slower debug inspector looks further.
VALUE locals_of_caller() {
  const ID local_variables = rb_intern("local_variables");
  const char* const path = rb_sourcefile();
  if (path && !is_built_in(path)) {
    const VALUE locals = rb_funcall(rb_mKernel, local_variables, 0);
    if (rb_array_len(rb_Array(locals)) > 0) return locals;
  }
  const VALUE binding = binding_of_caller();
  return NIL_P(binding) ? rb_ary_new() : rb_funcall(binding, local_variables, 0);
}

// Making the lambda runs none of its code.
bool allows(VALUE binding, const char* code) {
  const VALUE call[] = {binding, rb_sprintf("-> { %s }", code)};
  const auto evaluate = [](VALUE data) {
    const auto* const values = reinterpret_cast<const VALUE*>(data);
    return rb_funcall(values[0], rb_intern("eval"), 1, values[1]);
  };
  return !NIL_P(nil_on(rb_eSyntaxError, evaluate, reinterpret_cast<VALUE>(call)));
}

}  // namespace

VALUE locals_in(VALUE binding) {
  if (NIL_P(binding)) return locals_of_caller();
  if (!RTEST(rb_obj_is_kind_of(binding, rb_cBinding))) {
    rb_raise(rb_eTypeError, "wrong argument type %" PRIsVALUE " (expected binding)", rb_obj_class(binding));
  }
  return rb_funcall(binding, rb_intern("local_variables"), 0);
}

// A binding does not tell this, but Ruby's compiler does.
std::optional<EnclosingMethod> method_around(VALUE binding) {
  if (NIL_P(binding)) binding = binding_of_caller();
  if (NIL_P(binding) || !allows(binding, "yield")) return std::nullopt;
  return EnclosingMethod{.rest = allows(binding, "f(*)"),
                         .keywords = allows(binding, "f(**)"),
                         .block = allows(binding, "f(&)"),
                         .all = allows(binding, "f(...)")};
}

}  // namespace rubynode::gem
