// The nodes that describe live methods. lib/rubynode/live decides what goes in them.

#include <memory>
#include <string>

#include <ruby.h>
#include <ruby/encoding.h>

#include "ruby/boundary.hpp"
#include "ruby/definitions.hpp"
#include "ruby/handles.hpp"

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
  Check_Type(variable, T_STRING);
  const auto encoding = internal::Encoding::find(rb_enc_name(rb_enc_get(variable)));
  const std::string_view text = {RSTRING_PTR(variable), static_cast<std::size_t>(RSTRING_LEN(variable))};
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

}  // namespace

void define_live_nodes(VALUE native) {
  define<new_cref>(native, "cref");
  define<scope_with_cref>(native, "scope");
  define<new_cfunc>(native, "cfunc");
  define<new_bmethod>(native, "bmethod");
  define<new_attribute<NODE_IVAR>>(native, "ivar");
  define<new_attribute<NODE_ATTRSET>>(native, "attrset");
  define<bind_to_stand_in>(native, "bind");
}

}  // namespace rubynode::gem
