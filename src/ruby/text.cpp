// A node's place in its source, and its text: as it was written, and printed anew.

#include <string>

#include "api/access.hpp"
#include "dump/children.hpp"
#include "ruby/boundary.hpp"
#include "ruby/definitions.hpp"
#include "ruby/values.hpp"
#include "rubynode/unparse.hpp"

namespace rubynode::gem {
namespace {

using internal::Access;

VALUE range_of(Range range) { return rb_range_new(UINT2NUM(range.begin), UINT2NUM(range.end), 1); }

VALUE printed(const std::string& text, const Document& document) {
  return protect([&] { return string_of(text, document.source.encoding()); });
}

VALUE node_range(VALUE self) { return range_of(handle_of(self).node->range); }

template <std::uint32_t Range::*side>
VALUE node_position(VALUE self) {
  const Handle& handle = handle_of(self);
  const internal::Source& source = handle.document().source;
  const std::uint32_t offset = handle.node->range.*side;
  const VALUE fields[] = {INT2NUM(source.line(offset)), UINT2NUM(source.byte_column(offset)),
                          UINT2NUM(source.char_column(offset))};
  return rb_class_new_instance(std::size(fields), fields, rb_const_get(node_class(), rb_intern("Position")));
}

VALUE node_source(VALUE self) {
  const Handle& handle = handle_of(self);
  const internal::Source& source = handle.document().source;
  return string_of(source.text(handle.node->range), source.encoding());
}

VALUE node_heredoc_body(VALUE self) {
  const Handle& handle = handle_of(self);
  const internal::Heredoc* const heredoc = heredoc_of(*handle.node, handle.document());
  return heredoc ? range_of(heredoc->body) : Qnil;
}

VALUE node_to_ruby(VALUE self) {
  const Handle& handle = handle_of(self);
  const std::string text = unparse(*Access::handle(tree_data(handle.tree).document, handle.node));
  return printed(text, handle.document());
}

// The whole source that the node is from, as plain Ruby.
VALUE lower_source(VALUE /*native*/, VALUE node) {
  const Handle& handle = handle_of(node);
  const std::string text = lower(Access::tree(tree_data(handle.tree).document));
  return printed(text, handle.document());
}

}  // namespace

void define_text(VALUE native) {
  const VALUE owner = node_class();
  rb_struct_define_under(owner, "Position", "line", "byte_column", "char_column", nullptr);
  define<node_range>(owner, "range");
  define<node_position<&Range::begin>>(owner, "begin_position");
  define<node_position<&Range::end>>(owner, "end_position");
  define<node_source>(owner, "source");
  define<node_heredoc_body>(owner, "heredoc_body");
  define<node_to_ruby>(owner, "to_ruby");
  define<lower_source>(native, "lower");
}

}  // namespace rubynode::gem
