#pragma once

#include <cstdint>

#include "tree/document.hpp"
#include "tree/schema.hpp"

// What RubyNode's accessors read from a node. Each gives its result to a sink, which builds or prints it.
namespace rubynode::internal {

// Takes the values that a slot can hold.
template <typename Sink>
concept ValueSink = requires(Sink sink, NODE& node, Symbol symbol, const Literal& literal,
                             const LocalTable& table, std::int64_t number) {
  sink.nil();
  sink.empty();  // `false`
  sink.integer(number);
  sink.name(symbol);    // of a variable or method
  sink.symbol(symbol);  // a literal
  sink.literal(literal);
  sink.table(table);
  sink.host(number);  // see Slot::of_host
  sink.node(node);
};

// The value of an attribute.
template <ValueSink Sink>
void read_attribute(Slot slot, SlotSchema::Kind kind, Sink& sink) {
  using Kind = SlotSchema::Kind;
  if (slot.empty()) {
    if (kind == Kind::id || kind == Kind::integer) return sink.integer(0);
    return kind == Kind::table ? sink.nil() : sink.empty();
  }
  if (const Symbol symbol = slot.symbol()) return kind == Kind::id ? sink.name(symbol) : sink.symbol(symbol);
  if (const auto integer = slot.integer()) return sink.integer(*integer);
  if (const Literal* const literal = slot.literal()) return sink.literal(*literal);
  if (const LocalTable* const table = slot.table()) return sink.table(*table);
  if (const auto host = slot.host()) return sink.host(*host);
  sink.node(*slot.node());
}

// `u1_value` and its kin; `index` is 0 for u1.
template <ValueSink Sink>
void read_value(const NODE& node, std::size_t index, Sink& sink) {
  const Slot slot = node.slots()[index];
  const SlotSchema::Kind kind = slots_of(node)[index].kind;
  const bool is_value = kind == SlotSchema::Kind::node_or_value || kind == SlotSchema::Kind::unused;
  return is_value ? read_attribute(slot, kind, sink) : sink.nil();
}

// `u1_id` and its kin.
template <ValueSink Sink>
void read_id(const NODE& node, std::size_t index, Sink& sink) {
  const Slot slot = node.slots()[index];
  if (slot.symbol() && slots_of(node)[index].kind == SlotSchema::Kind::id) return sink.name(slot.symbol());
  return slot.raw() == 0 || slot.integer() == 1 ? sink.integer(slot.raw()) : sink.nil();
}

// `u1_tbl`
template <ValueSink Sink>
void read_table(const NODE& node, Sink& sink) {
  return node.u1.table() ? sink.table(*node.u1.table()) : sink.nil();
}

// `attribs_hash`: calls `sink.attribute(name)` before each value.
template <ValueSink Sink>
void read_attributes(const NODE& node, Sink& sink) {
  const auto& schema = slots_of(node);
  for (std::size_t index = 0; index < schema.size(); ++index) {
    if (schema[index].kind == SlotSchema::Kind::unused) continue;
    sink.attribute(schema[index].attribute);
    read_attribute(node.slots()[index], schema[index].kind, sink);
  }
}

// `flags`
inline std::uint64_t flags_of(const NODE& node, const Document& document) {
  constexpr unsigned kLineBits = 28;
  const auto line = static_cast<std::uint32_t>(document.source.line(node.range.begin));
  return (std::uint64_t{node.type} << Marks::kCapacity | node.marks.bits()) << kLineBits |
         (line & ((1U << kLineBits) - 1));
}

}  // namespace rubynode::internal
