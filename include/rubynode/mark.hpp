#pragma once

#include <cstdint>
#include <string_view>

namespace rubynode {

/// One fact about how a node was written that does not change its meaning; docs/library/nodes.md describes
/// each.
enum class Mark : std::uint8_t {
#define MARK(name, description) name,
#include "marks.def"
#undef MARK
};

/// The enumerator's name: "modifier" for Mark::modifier.
std::string_view name_of(Mark mark) noexcept;

}  // namespace rubynode
