#include "ruby/versions.hpp"

#include <stdexcept>
#include <string>

#include <ruby/version.h>

#include "base/ruby_versions.hpp"
#include "ruby/values.hpp"

namespace rubynode::gem {

RubyVersion target_of(VALUE text) {
  if (text == Qundef || NIL_P(text))
    return internal::nearest_ruby_version(RUBY_API_VERSION_MAJOR, RUBY_API_VERSION_MINOR);
  const std::string_view name = bytes_of(text);
  if (const std::optional<RubyVersion> version = ruby_version(name)) return *version;
  throw std::invalid_argument("the target '" + std::string(name) + "' is not " + internal::known_versions());
}

void define_diagnostic() {
  rb_struct_define_under(node_class(), "Diagnostic", "id", "message", "file", "line", "column", "range",
                         nullptr);
}

VALUE diagnostics_for_ruby(std::span<const Diagnostic> diagnostics, VALUE file, rb_encoding* encoding) {
  const VALUE type = rb_const_get(node_class(), rb_intern("Diagnostic"));
  const VALUE list = rb_ary_new();
  for (const Diagnostic& each : diagnostics) {
    const VALUE message = rb_enc_str_new(each.message.data(), std::ssize(each.message), encoding);
    const VALUE range = rb_range_new(UINT2NUM(each.range.begin), UINT2NUM(each.range.end), 1);
    rb_ary_push(list, rb_struct_new(type, symbol_of(each.id), message, file, INT2NUM(each.line),
                                    UINT2NUM(each.column), range));
  }
  return list;
}

}  // namespace rubynode::gem
