// `parse_to_nodes` and `parse_begin_to_nodes`.

#include <array>
#include <exception>
#include <string>
#include <utility>

#include <ruby.h>
#include <ruby/debug.h>
#include <ruby/encoding.h>
#include <ruby/thread.h>

#include "api/access.hpp"
#include "parse/parse_document.hpp"
#include "ruby/boundary.hpp"
#include "ruby/definitions.hpp"
#include "ruby/handles.hpp"

namespace rubynode::gem {
namespace {

// The arguments of a parse, already of the right types.
struct Request {
  VALUE text;
  VALUE file;
  int line;
  // Of strings.
  VALUE locals;
  bool strict;
  bool prelude;
};

std::string_view bytes_of(VALUE string) {
  return {RSTRING_PTR(string), static_cast<std::size_t>(RSTRING_LEN(string))};
}

// Other threads run meanwhile, unless that would cost more than it gains.
std::shared_ptr<Document> parse_in_background(std::string text, const ParseOptions& options) {
  constexpr std::size_t kWorthUnlocking = std::size_t{64} * 1024;
  if (text.size() < kWorthUnlocking) return internal::parse_document(std::move(text), options);

  struct Work {
    std::string& text;
    const ParseOptions& options;
    std::shared_ptr<Document> document;
    std::exception_ptr thrown;
  } work = {text, options, nullptr, nullptr};
  const auto run = [](void* data) noexcept -> void* {
    Work& current = *static_cast<Work*>(data);
    try {
      current.document = internal::parse_document(std::move(current.text), current.options);
    } catch (...) {
      current.thrown = std::current_exception();
    }
    return nullptr;
  };
  protect([&] {
    rb_thread_call_without_gvl(run, &work, nullptr, nullptr);
    return Qnil;
  });
  if (work.thrown) std::rethrow_exception(work.thrown);
  return work.document;
}

std::shared_ptr<Document> document_for(const Request& request) {
  ParseOptions options = {.file = std::string(bytes_of(request.file)),
                          .line = request.line,
                          .strict = request.strict,
                          .prelude = request.prelude,
                          .encoding = rb_enc_name(rb_enc_get(request.text))};
  for (long index = 0; index < RARRAY_LEN(request.locals); ++index) {
    options.locals.emplace_back(bytes_of(RARRAY_AREF(request.locals, index)));
  }
  auto document = parse_in_background(std::string(bytes_of(request.text)), options);
  if (!document->diagnostics.empty()) throw SyntaxError(internal::diagnostics_of(*document));
  return document;
}

VALUE parse_request(const Request& request, NODE* Document::*part) {
  const VALUE tree = new_tree(request.file);
  adopt(tree, document_for(request));
  return wrap(tree, (*tree_data(tree).document).*part);
}

// Older Rubies list a block's numbered parameters among its locals, though other code cannot see them.
VALUE names_of_locals(VALUE symbols) {
  Check_Type(symbols, T_ARRAY);
  const VALUE names = rb_ary_new();
  for (long index = 0; index < RARRAY_LEN(symbols); ++index) {
    const VALUE name = rb_sym2str(rb_to_symbol(RARRAY_AREF(symbols, index)));
    const std::string_view text = bytes_of(name);
    if (text.size() != 2 || text < "_1" || text > "_9") rb_ary_push(names, name);
  }
  return names;
}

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

// Kernel#local_variables reads the nearest frame of Ruby code, which under `then(&:parse_to_nodes)` is one
// of Ruby's own, and finds none under `map(&:parse_to_nodes)`. The much slower debug inspector looks further.
VALUE locals_of_caller() {
  const ID local_variables = rb_intern("local_variables");
  const char* const path = rb_sourcefile();
  if (path && !is_built_in(path)) {
    const VALUE locals = rb_funcall(rb_mKernel, local_variables, 0);
    if (rb_array_len(rb_Array(locals)) > 0) return locals;
  }
  const VALUE binding = rb_debug_inspector_open(nearest_user_binding, nullptr);
  return NIL_P(binding) ? rb_ary_new() : rb_funcall(binding, local_variables, 0);
}

VALUE locals_in(VALUE binding) {
  if (NIL_P(binding)) return locals_of_caller();
  if (!RTEST(rb_obj_is_kind_of(binding, rb_cBinding))) {
    rb_raise(rb_eTypeError, "wrong argument type %" PRIsVALUE " (expected binding)", rb_obj_class(binding));
  }
  return rb_funcall(binding, rb_intern("local_variables"), 0);
}

VALUE file_name(VALUE file) {
  return rb_str_new_frozen(NIL_P(file) ? rb_usascii_str_new_cstr("(string)") : rb_get_path(file));
}

// `keyword_count` says how many of `strict:`, `binding:` and `prelude:` the method takes.
Request request_of(int count, VALUE* arguments, VALUE text, int keyword_count) {
  VALUE file = Qnil;
  VALUE line = Qnil;
  VALUE keywords = Qnil;
  rb_scan_args(count, arguments, "02:", &file, &line, &keywords);
  const std::array<ID, 3> names = {rb_intern("strict"), rb_intern("binding"), rb_intern("prelude")};
  std::array<VALUE, 3> given = {Qundef, Qundef, Qundef};
  rb_get_kwargs(keywords, names.data(), 0, keyword_count, given.data());
  const auto [strict, binding, prelude] = given;
  return {.text = text,
          .file = file_name(file),
          .line = NIL_P(line) ? 1 : NUM2INT(line),
          .locals = names_of_locals(locals_in(binding == Qundef ? Qnil : binding)),
          .strict = strict != Qundef && RTEST(strict),
          .prelude = prelude == Qundef || RTEST(prelude)};
}

VALUE parse_to_nodes(int count, VALUE* arguments, VALUE self) {
  return parse_request(request_of(count, arguments, self, 3), &Document::root);
}

VALUE parse_begin_to_nodes(int count, VALUE* arguments, VALUE self) {
  return parse_request(request_of(count, arguments, self, 2), &Document::begin_blocks);
}

VALUE parse_with_locals(VALUE /*native*/, VALUE text, VALUE file, VALUE line, VALUE locals, VALUE strict) {
  return parse_request({.text = rb_str_to_str(text),
                        .file = file_name(file),
                        .line = NUM2INT(line),
                        .locals = names_of_locals(locals),
                        .strict = RTEST(strict),
                        .prelude = true},
                       &Document::root);
}

}  // namespace

void define_parsing(VALUE native) {
  define<parse_to_nodes>(rb_cString, "parse_to_nodes");
  define<parse_begin_to_nodes>(rb_cString, "parse_begin_to_nodes");
  define<parse_with_locals>(native, "parse");
}

}  // namespace rubynode::gem
