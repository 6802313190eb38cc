// The nodes that describe live methods. lib/rubynode/live decides what goes in them.

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include <ruby.h>
#include <ruby/encoding.h>

#include "load/file_text.hpp"
#include "ruby/boundary.hpp"
#include "ruby/definitions.hpp"
#include "ruby/values.hpp"

// Ruby exports this for its `coverage` extension, but has it in no public header.
extern "C" __attribute__((weak)) VALUE rb_get_coverages();

namespace rubynode::gem {
namespace {

using internal::Slot;

// A tree with no source, at the place that `source_location` gave, if any.
VALUE tree_at(VALUE location, VALUE hosts = Qnil) {
  if (!NIL_P(location)) Check_Type(location, T_ARRAY);
  const VALUE file = NIL_P(location) ? Qnil : rb_str_new_frozen(rb_str_to_str(rb_ary_entry(location, 0)));
  const int line = NIL_P(location) ? 0 : NUM2INT(rb_ary_entry(location, 1));
  const VALUE tree = new_tree(file, hosts);
  adopt(tree, std::make_shared<Document>("", "", line));
  return tree;
}

VALUE lone_node(VALUE tree, NodeType type, Slot u1, Slot u2 = {}, Slot u3 = {}) {
  return wrap(tree, tree_data(tree).document->make(type, {0, 0}, u1, u2, u3));
}

VALUE copy_of_nesting(VALUE nesting) {
  Check_Type(nesting, T_ARRAY);
  return rb_ary_dup(nesting);
}

// Makes a `cref` for each of the tree's hosts, and leaves room for one more node.
NODE* add_crefs(TreeData& tree, Range range) {
  const long depth = RARRAY_LEN(tree.hosts);
  tree.live_nodes.reserve(static_cast<std::size_t>(depth) + 1);
  NODE* chain = nullptr;
  for (long index = depth - 1; index >= 0; --index) {
    chain = &tree.live_nodes.emplace_back(NODE{NODE_CREF, {}, range, Slot::of_host(index), {}, chain});
  }
  return chain;
}

VALUE new_cref(VALUE /*native*/, VALUE nesting, VALUE location) {
  const VALUE tree = tree_at(location, copy_of_nesting(nesting));
  return wrap(tree, add_crefs(tree_data(tree), {0, 0}));
}

// A copy of a parsed `scope` that has the nesting in `rval`.
VALUE scope_with_cref(VALUE /*native*/, VALUE scope, VALUE nesting) {
  const Handle& parsed = handle_of(scope);
  const VALUE tree = new_tree(tree_data(parsed.tree).file, copy_of_nesting(nesting));
  TreeData& data = tree_data(tree);
  data.document = tree_data(parsed.tree).document;
  NODE copy = *parsed.node;
  copy.u2 = add_crefs(data, {copy.range.begin, copy.range.begin});
  return wrap(tree, &data.live_nodes.emplace_back(copy));
}

// Ruby does not tell the function's address.
VALUE new_cfunc(VALUE /*native*/, VALUE arity) {
  return lone_node(tree_at(Qnil), NODE_CFUNC, Slot::of_integer(0), Slot::of_integer(NUM2INT(arity)));
}

VALUE new_bmethod(VALUE /*native*/, VALUE proc, VALUE location) {
  return lone_node(tree_at(location, rb_ary_new_from_args(1, proc)), NODE_BMETHOD, {}, {}, Slot::of_host(0));
}

template <NodeType type>
VALUE new_attribute(VALUE /*native*/, VALUE variable, VALUE location) {
  const VALUE tree = tree_at(location);
  const std::string_view text = bytes_of(variable);
  const auto encoding = internal::Encoding::find(rb_enc_name(rb_enc_get(variable)));
  auto& symbols = tree_data(tree).document->symbols;
  return lone_node(tree, type, symbols.intern(text, encoding.value_or(internal::Encoding::kBinary)));
}

const rb_data_type_t kStandInType = {"RubyNode stand-in",
                                     {nullptr, nullptr, nullptr, nullptr, {}},
                                     nullptr,
                                     nullptr,
                                     RUBY_TYPED_FREE_IMMEDIATELY};

// Only a bound method reveals its nesting, and some classes cannot be allocated. So an empty object passes
// for an instance of `owner` during `bind`, and is a plain Object before any other code can meet it.
VALUE bind_to_stand_in(VALUE /*native*/, VALUE unbound_method, VALUE owner) {
  // A refinement's methods bind only to what it refines, for which Ruby 3.1 has no reader.
  if (const VALUE refined = rb_attr_get(owner, rb_intern("__refined_class__")); !NIL_P(refined))
    owner = refined;
  const VALUE stand_in = rb_data_typed_object_wrap(0, nullptr, &kStandInType);
  rb_obj_reveal(stand_in, RB_TYPE_P(owner, T_CLASS) ? owner : rb_cObject);
  const VALUE call[] = {unbound_method, stand_in};
  const auto bind = [](VALUE data) {
    const auto* const values = reinterpret_cast<const VALUE*>(data);
    return rb_funcall(values[0], rb_intern("bind"), 1, values[1]);
  };
  const auto unmask = [](VALUE object) { return rb_obj_reveal(object, rb_cObject); };
  return rb_ensure(+bind, reinterpret_cast<VALUE>(call), +unmask, stand_in);
}

// Ruby 3.1 has no `attached_object`.
VALUE attached_object(VALUE /*native*/, VALUE singleton) {
  const ID reader = rb_intern("attached_object");
  return rb_method_boundp(rb_cClass, reader, 1) != 0 ? rb_funcall(singleton, reader, 0)
                                                     : rb_attr_get(singleton, rb_intern("__attached__"));
}

// Runs the block, and puts the file's counters back: newer Rubies make new ones whenever they compile it.
VALUE keeping_coverage(VALUE /*native*/, VALUE path) {
  const VALUE counters = rb_get_coverages ? rb_get_coverages() : Qnil;
  if (!RB_TYPE_P(counters, T_HASH)) return rb_yield(Qnil);
  const VALUE entry[] = {counters, path, rb_hash_lookup(counters, path)};
  const auto restore = [](VALUE data) {
    const auto* const kept = reinterpret_cast<const VALUE*>(data);
    return NIL_P(kept[2]) ? rb_hash_delete(kept[0], kept[1]) : rb_hash_aset(kept[0], kept[1], kept[2]);
  };
  return rb_ensure(rb_yield, Qnil, +restore, reinterpret_cast<VALUE>(entry));
}

VALUE checksum_of(std::string_view text) { return ULL2NUM(std::hash<std::string_view>()(text) >> 2); }

VALUE checksum(VALUE /*native*/, VALUE text) { return checksum_of(bytes_of(text)); }

// The same of a file's text. Nil if it has none, or none that can be read twice.
VALUE file_checksum(VALUE /*native*/, VALUE path) {
  if (!RB_TYPE_P(path, T_STRING)) return Qnil;
  try {
    const auto text = load::file_text(std::string(bytes_of(path)));
    return text && !text->empty() ? checksum_of(*text) : Qnil;
  } catch (const std::system_error&) {
    return Qnil;
  }
}

// The value of that magic comment in the node's source, or nil.
VALUE frozen_string_literal(VALUE /*native*/, VALUE node) {
  const Document& document = handle_of(node).document();
  VALUE found = Qnil;
  for (const auto& [key, value] : document.magic_comments) {
    if (key == internal::MagicComment::Key::frozen_string_literal)
      found = string_of(document.source.text(value), internal::Encoding::kAscii);
  }
  return found;
}

}  // namespace

void define_live_nodes(VALUE native) {
  define<new_cref>(native, "cref");
  define<scope_with_cref>(native, "scope");
  define<new_cfunc>(native, "cfunc");
  define<new_bmethod>(native, "bmethod");
  define<new_attribute<NODE_IVAR>>(native, "ivar");
  define<new_attribute<NODE_ATTRSET>>(native, "attrset");
  define<bind_to_stand_in>(native, "bind");
  define<attached_object>(native, "attached_object");
  define<keeping_coverage>(native, "keeping_coverage");
  define<checksum>(native, "checksum");
  define<file_checksum>(native, "file_checksum");
  define<frozen_string_literal>(native, "frozen_string_literal");
}

}  // namespace rubynode::gem
