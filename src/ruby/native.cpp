#include "load/extension.hpp"
#include "ruby/definitions.hpp"
#include "ruby/values.hpp"
#include "rubynode/version.hpp"

extern "C" __attribute__((visibility("default"))) void Init_native() {
  using namespace rubynode::gem;

  rb_ext_ractor_safe(true);
  rb_undef_alloc_func(node_class());
  rb_undef_method(rb_singleton_class(node_class()), "new");
  const VALUE version = string_of(rubynode::version(), rubynode::internal::Encoding::kAscii);
  rb_define_const(node_class(), "VERSION", rb_obj_freeze(version));

  const VALUE native_module = rb_define_module_under(node_class(), "Native");
  const VALUE native = rb_singleton_class(native_module);
  const VALUE native_code = rb_singleton_class(rb_define_module_under(native_module, "Code"));
  define_accessors();
  define_text(native);
  define_views(native);
  define_parsing(native);
  define_live_nodes(native);
  define_code_objects(native_code);
  define_code_names(native_code);
  define_flow();
  define_patterns(native_module);
  rubynode::load::define_lowering("RubyNode");
}
