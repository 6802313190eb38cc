#include "load/extension.hpp"

#include <string>

#include "load/file_methods.hpp"
#include "load/lowering.hpp"
#include "load/memory_file.hpp"
#include "load/ruby_methods.hpp"

namespace rubynode::load {
namespace {

RubyVersion running_ruby() {
  const RubyValue name = symbol("RUBY_VERSION");
  return target_for(bytes_of(rb_funcallv(rb_path2class("Object"), rb_intern("const_get"), 1, &name)));
}

// Set as the extension is loaded.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
RubyVersion running_target = kDefaultRubyVersion;

RubyValue of_script(RubyValue /*self*/, RubyValue text, RubyValue file, RubyValue embedded) {
  return result_of(
      lower_script(bytes_of(text), {.file = bytes_of(file), .target = running_target}, embedded != kFalse));
}

// Each name in `locals` ends with a space. `method` is false, or lists what the method around may pass on.
RubyValue of_string(RubyValue /*self*/, RubyValue text, RubyValue encoding, RubyValue file, RubyValue line,
                    RubyValue locals, RubyValue method) {
  ParseOptions options = {.file = bytes_of(file),
                          .line = static_cast<int>(rb_num2long(line)),
                          .encoding = bytes_of(encoding),
                          .target = running_target};
  if (method != kFalse) {
    const std::string calls = bytes_of(method);
    const auto has = [&](const char* call) { return calls.find(call) != std::string::npos; };
    options.method = {.rest = has("(*)"), .keywords = has("(**)"), .block = has("(&)"), .all = has("(...)")};
  }
  const std::string names = bytes_of(locals);
  for (std::size_t at = 0; at < names.size(); at += options.locals.back().size() + 1)
    options.locals.push_back(names.substr(at, names.find(' ', at) - at));
  return result_of(lower_text(bytes_of(text), options));
}

RubyValue descriptor_of(RubyValue /*self*/, RubyValue text) {
  return rb_int2inum(memory_file(bytes_of(text)));
}

// A method in Ruby cannot see its caller's binding.
RubyValue lower_for_caller(int count, const RubyValue* arguments, RubyValue self) {
  const int keywords = rb_keyword_given_p();
  // Newer Rubies refuse a direct call of `binding` from C.
  const RubyValue code = binary_string("::Kernel.binding");
  const RubyValue binding = rb_funcallv(rb_path2class("Kernel"), rb_intern("eval"), 1, &code);
  const RubyValue lowerer = rb_funcallv(self, rb_intern("lowerer"), 1, &binding);
  return rb_funcallv_kw(lowerer, rb_intern("call"), count, arguments, keywords);
}

}  // namespace

void define_lowering(const char* owner) {
  rb_ext_ractor_safe(true);
  running_target = running_ruby();
  const RubyValue lowering = rb_define_module_under(rb_path2class(owner), "Lowering");
  define<of_script>(lowering, "of_script");
  define<of_string>(lowering, "of_string");
  define<descriptor_of>(lowering, "descriptor_of");
  define_file_methods(lowering, running_target);
  rb_define_method(lowering, "lower", reinterpret_cast<void (*)()>(lower_for_caller), -1);
}

}  // namespace rubynode::load
