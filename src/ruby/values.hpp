#pragma once

#include <cstdint>
#include <string_view>

#include "ruby/handles.hpp"

// What slots hold, as Ruby objects. Any of this may raise.
namespace rubynode::gem {

// Raises TypeError for anything but a String.
std::string_view bytes_of(VALUE string);
// Raises ArgumentError for one that source cannot have.
internal::Encoding encoding_of(VALUE string);

VALUE string_of(std::string_view bytes, internal::Encoding encoding);
VALUE symbol_of(std::string_view text, internal::Encoding encoding = internal::Encoding::kAscii);
VALUE symbol_of(NodeType type);
VALUE value_of(const internal::Literal& literal);
VALUE value_of(const internal::LocalTable& table);

// For the slot accessors, which never raise: nil for what this Ruby cannot make, such as `/[b-a]/`.
VALUE symbol_or_nil(internal::Symbol name);
VALUE value_or_nil(const internal::Literal& literal);

// A ValueSink that passes each value to `Derived::add`.
template <typename Derived>
class ObjectSink {
 public:
  explicit ObjectSink(VALUE tree) : tree_(tree) {}

  void nil() { give(Qnil); }
  void empty() { give(Qfalse); }
  void integer(std::int64_t value) { give(LL2NUM(value)); }
  void name(internal::Symbol name) { give(symbol_or_nil(name)); }
  void symbol(internal::Symbol symbol) { static_cast<Derived*>(this)->name(symbol); }
  void literal(const internal::Literal& literal) { give(value_or_nil(literal)); }
  void table(const internal::LocalTable& table) { give(value_of(table)); }
  void host(std::int64_t index) { give(rb_ary_entry(tree_data(tree_).hosts, index)); }
  void node(NODE& node) { give(wrap(tree_, &node)); }

 private:
  void give(VALUE value) { static_cast<Derived*>(this)->add(value); }

  VALUE tree_;
};

}  // namespace rubynode::gem
