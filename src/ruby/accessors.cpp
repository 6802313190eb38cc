// A node's fields, its slots and their aliases.

#include <vector>

#include "dump/attributes.hpp"
#include "dump/children.hpp"
#include "ruby/boundary.hpp"
#include "ruby/definitions.hpp"
#include "ruby/values.hpp"

namespace rubynode::gem {
namespace {

struct OneValue : ObjectSink<OneValue> {
  using ObjectSink::ObjectSink;
  void add(VALUE value) { result = value; }

  VALUE result = Qnil;
};

VALUE node_type(VALUE self) { return symbol_of(handle_of(self).node->type); }

VALUE node_file(VALUE self) {
  const VALUE file = tree_data(handle_of(self).tree).file;
  return NIL_P(file) ? Qnil : rb_str_dup(file);
}

VALUE node_line(VALUE self) {
  const Handle& handle = handle_of(self);
  return INT2NUM(handle.document().source.line(handle.node->range.begin));
}

VALUE node_flags(VALUE self) {
  const Handle& handle = handle_of(self);
  return ULL2NUM(flags_of(*handle.node, handle.document()));
}

VALUE node_marks(VALUE self) {
  const VALUE marks = rb_ary_new();
  for (const internal::MarkSchema& row : internal::mark_schemas()) {
    if (handle_of(self).node->has(row.mark)) rb_ary_push(marks, symbol_of(row.name));
  }
  return marks;
}

template <std::size_t index>
VALUE slot_value(VALUE self) {
  OneValue sink(handle_of(self).tree);
  read_value(*handle_of(self).node, index, sink);
  return sink.result;
}

template <std::size_t index>
VALUE slot_id(VALUE self) {
  OneValue sink(handle_of(self).tree);
  read_id(*handle_of(self).node, index, sink);
  return sink.result;
}

template <std::size_t index>
VALUE slot_long(VALUE self) {
  return LL2NUM(handle_of(self).node->slots()[index].raw());
}

VALUE slot_cfunc(VALUE self) { return ULL2NUM(static_cast<std::uint64_t>(handle_of(self).node->u1.raw())); }

VALUE slot_table(VALUE self) {
  OneValue sink(handle_of(self).tree);
  read_table(*handle_of(self).node, sink);
  return sink.result;
}

VALUE node_children(VALUE self) {
  const VALUE tree = handle_of(self).tree;
  const std::vector<NODE*> nodes = children_of(*handle_of(self).node);
  return protect([&] {
    const VALUE children = rb_ary_new_capa(static_cast<long>(nodes.size()));
    for (NODE* const node : nodes) rb_ary_push(children, wrap(tree, node));
    return children;
  });
}

VALUE same_node(VALUE self, VALUE other) {
  const bool same = rb_obj_class(other) == node_class() && handle_of(other).node == handle_of(self).node;
  return same ? Qtrue : Qfalse;
}

VALUE node_hash(VALUE self) { return ST2FIX(rb_memhash(&handle_of(self).node, sizeof(void*))); }

}  // namespace

void define_accessors() {
  const VALUE owner = node_class();
  define<node_type>(owner, "type");
  define<node_file>(owner, "file");
  define<node_line>(owner, "line");
  define<node_flags>(owner, "flags");
  define<node_marks>(owner, "marks");
  define<node_children>(owner, "children");
  define<node_hash>(owner, "hash");
  for (const char* const name : {"==", "eql?"}) define<same_node>(owner, name);

  for (const char* const name : {"u1_value", "u1_node"}) define<slot_value<0>>(owner, name);
  for (const char* const name : {"u2_value", "u2_node"}) define<slot_value<1>>(owner, name);
  for (const char* const name : {"u3_value", "u3_node"}) define<slot_value<2>>(owner, name);
  define<slot_id<0>>(owner, "u1_id");
  define<slot_id<1>>(owner, "u2_id");
  define<slot_id<2>>(owner, "u3_id");
  define<slot_long<0>>(owner, "u1_as_long");
  define<slot_long<1>>(owner, "u2_argc");
  for (const char* const name : {"u3_cnt", "u3_state"}) define<slot_long<2>>(owner, name);
  define<slot_cfunc>(owner, "u1_cfunc");
  define<slot_table>(owner, "u1_tbl");

#define ALIAS(name, accessor) rb_define_alias(owner, #name, #accessor);
#include "aliases.def"
#undef ALIAS
}

}  // namespace rubynode::gem
