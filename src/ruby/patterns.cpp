// What lib/rubynode/pattern.rb builds RubyNode::Pattern from.

#include <memory>
#include <string>
#include <vector>

#include "code/handles.hpp"
#include "ruby/code_handles.hpp"
#include "ruby/definitions.hpp"
#include "ruby/values.hpp"
#include "rubynode/ast/pattern.hpp"

namespace rubynode::gem {
namespace patterns {
namespace {

void free_pattern(void* pattern) { delete static_cast<ast::Pattern*>(pattern); }

const rb_data_type_t kPatternType = {"RubyNode::Native::Pattern",
                                     {nullptr, free_pattern, nullptr, nullptr, {}},
                                     nullptr,
                                     nullptr,
                                     RUBY_TYPED_FREE_IMMEDIATELY | RUBY_TYPED_FROZEN_SHAREABLE};

const ast::Pattern& pattern_of(VALUE self) {
  return *static_cast<ast::Pattern*>(rb_check_typeddata(self, &kPatternType));
}

VALUE wrap_node(const ast::Node& node) { return wrap_code(&code::Handles::object(node)); }

VALUE wrap_binding(const ast::Binding& binding, const ast::Node& matched) {
  if (const auto* const node = std::get_if<ast::Node>(&binding)) return wrap_node(*node);
  if (const auto* const name = std::get_if<std::string>(&binding))
    return string_of(*name, code::encoding_of_names(code::Handles::object(matched)));
  const auto* const nodes = std::get_if<std::vector<ast::Node>>(&binding);
  if (!nodes) return Qnil;
  const VALUE items = rb_ary_new();
  for (const ast::Node& node : *nodes) rb_ary_push(items, wrap_node(node));
  return items;
}

// As `[node, bindings]`.
VALUE wrap_match(const ast::PatternMatch& match) {
  const VALUE bindings = rb_hash_new();
  for (const auto& [name, binding] : match.bindings)
    rb_hash_aset(bindings, symbol_of(name), wrap_binding(binding, match.node));
  return rb_assoc_new(wrap_node(match.node), bindings);
}

VALUE compile(VALUE klass, VALUE source) {
  const VALUE self = rb_data_typed_object_wrap(klass, nullptr, &kPatternType);
  const std::string_view text = bytes_of(source);
  RTYPEDDATA_DATA(self) = new ast::Pattern(text);
  return self;
}

VALUE match(VALUE self, VALUE node) {
  const ast::Pattern& pattern = pattern_of(self);
  const std::optional<ast::PatternMatch> found = pattern.match(code::Handles::handle(code_of(node)));
  return protect([&] { return found ? wrap_match(*found) : Qnil; });
}

VALUE find(VALUE self, VALUE root) {
  const ast::Pattern& pattern = pattern_of(self);
  const std::vector<ast::PatternMatch> found = pattern.find(code::Handles::handle(code_of(root)));
  return protect([&] {
    const VALUE all = rb_ary_new();
    for (const ast::PatternMatch& one : found) rb_ary_push(all, wrap_match(one));
    return all;
  });
}

// Yields each match, and takes a String or nil for it. Gives `[root, replaced, [[node, reason]...]]`.
VALUE rewrite(VALUE self, VALUE root) {
  const ast::Pattern& pattern = pattern_of(self);
  code::Object& object = editable(root);
  const auto choose = [](const ast::PatternMatch& found) -> std::optional<std::string> {
    VALUE answer = protect([&] { return rb_yield(wrap_match(found)); });
    if (!RB_TYPE_P(answer, T_STRING)) return std::nullopt;
    std::string replacement(bytes_of(answer));
    RB_GC_GUARD(answer);
    const std::vector<code::Object*> affected =
        code::all_of(code::Handles::object(found.node), code::Kind::Node);
    protect([&] {
      for (const code::Object* const one : affected) check_unfrozen(*one);
      return Qnil;
    });
    return replacement;
  };
  const ast::RewriteResult result = pattern.rewrite(code::Handles::handle(object), choose);
  return protect([&] {
    const VALUE skipped = rb_ary_new();
    for (const auto& [node, reason] : result.skipped)
      rb_ary_push(skipped, rb_assoc_new(wrap_node(node), string_of(reason, code::encoding_of_names(object))));
    return rb_ary_new_from_args(3, wrap_node(result.root), SIZET2NUM(result.replaced), skipped);
  });
}

}  // namespace
}  // namespace patterns

void define_patterns(VALUE native_module) {
  const VALUE klass = rb_define_class_under(native_module, "Pattern", rb_cObject);
  rb_undef_alloc_func(klass);
  define<patterns::compile>(rb_singleton_class(klass), "compile");
  define<patterns::match>(klass, "match");
  define<patterns::find>(klass, "find");
  define<patterns::rewrite>(klass, "rewrite");
}

}  // namespace rubynode::gem
