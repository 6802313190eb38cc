#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "tree/node.hpp"

namespace rubynode::internal {

struct SlotSchema {
  enum class Kind : std::uint8_t { unused, node_or_value, id, integer, table };

  Kind kind;
  std::string_view attribute;
};

// One row of defs/nodes.def.
struct NodeSchema {
  NodeType type;
  std::string_view name;
  std::array<SlotSchema, 3> slots;
  std::string_view example;
  std::string_view description;
};

// One row of defs/marks.def.
struct MarkSchema {
  Mark mark;
  std::string_view name;
  std::string_view description;
};

std::span<const NodeSchema> node_schemas();
std::span<const MarkSchema> mark_schemas();

// The slots of this node: its type's, except in the `op_asgn2` that holds three names.
const std::array<SlotSchema, 3>& slots_of(const NODE& node);

}  // namespace rubynode::internal
