#pragma once

#include <cstdint>
#include <string_view>

namespace rubynode {

/// The type of a node; docs/library/nodes.md describes each.
enum NodeType : std::uint8_t {
#define NODE_TYPE(enumerator, ...) enumerator,
#include "nodes.def"
#undef NODE_TYPE
};

/// The name that Ruby sees: "call" for NODE_CALL.
std::string_view name_of(NodeType type) noexcept;

}  // namespace rubynode
