#pragma once

#include <string_view>
#include <vector>

#include "dump/attributes.hpp"
#include "rubynode/transform_options.hpp"

namespace rubynode::internal {

// Takes the result of `transform` piece by piece. `sink.node` comes only for `include_node`.
template <typename Sink>
concept TransformSink = ValueSink<Sink> && requires(Sink sink, NODE& node, std::string_view name) {
  sink.begin_node(node);  // `[:call, {`
  sink.attribute(name);   // before each value; the text is static
  sink.end_node();
  sink.begin_list(node);  // `[:array, [`
  sink.item();            // before each item
  sink.end_list();
};

// The one traversal behind every form of `transform`. It goes in steps, so that a caller can pass output on
// or stop early, and keeps its stack on the heap.
template <typename Sink>
class Transform {
 public:
  // A null root, which is an empty program, gives nil.
  Transform(NODE* root, TransformOptions options, Sink& sink) : options_(options), sink_(sink) {
    static_assert(TransformSink<Sink>);
    root ? enter(root, SlotSchema::Kind::node_or_value) : sink_.nil();
  }

  // False when nothing was left to do.
  bool step() {
    if (open_.empty()) return false;
    open_.back().schema ? step_node(open_.back()) : step_list(open_.back());
    return true;
  }

 private:
  struct Open {
    // In a list, the next cell.
    NODE* node;
    // Null in a list.
    const SlotSchema* schema;
    std::size_t next_slot;
  };

  void enter(Slot slot, SlotSchema::Kind kind) {
    if (slot.node() && !options_.keep_newline_nodes) slot = unwrap(slot.node());
    NODE* const node = slot.node();
    if (!node) {
      read_attribute(slot, kind, sink_);
    } else if ((node->type == NODE_ARRAY && !options_.keep_array_nodes) ||
               (node->type == NODE_BLOCK && !options_.keep_block_nodes)) {
      sink_.begin_list(*node);
      open_.push_back({node, nullptr, 0});
    } else {
      sink_.begin_node(*node);
      open_.push_back({node, slots_of(*node).data(), 0});
    }
  }

  void step_node(Open& open) {
    const auto slots = open.node->slots();
    while (open.next_slot < slots.size()) {
      const std::size_t index = open.next_slot++;
      if (open.schema[index].kind == SlotSchema::Kind::unused) continue;
      sink_.attribute(open.schema[index].attribute);
      return enter(slots[index], open.schema[index].kind);
    }
    if (options_.include_node) {
      sink_.attribute("node");
      sink_.node(*open.node);
    }
    open_.pop_back();
    sink_.end_node();
  }

  void step_list(Open& open) {
    if (const NODE* const cell = open.node) {
      open.node = cell->u3.node();
      sink_.item();
      return enter(cell->u1, SlotSchema::Kind::node_or_value);
    }
    open_.pop_back();
    sink_.end_list();
  }

  TransformOptions options_;
  Sink& sink_;
  std::vector<Open> open_;
};

template <TransformSink Sink>
void transform(NODE* root, TransformOptions options, Sink& sink) {
  for (Transform steps(root, options, sink); steps.step();) {
  }
}

}  // namespace rubynode::internal
