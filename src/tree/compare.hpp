#pragma once

#include <cstdint>

#include "tree/node.hpp"

namespace rubynode::internal {

enum class Likeness : std::uint8_t {
  // What `transform` shows: marks and `newline` wrappers do not count.
  meaning,
  // Marks and wrappers too.
  spelling,
};

// Whether two slots, of any documents, hold equal names, values or tables.
bool same_value(Slot left, Slot right);

// The first place where two trees differ; either side is null where the other has a node too many.
struct Difference {
  NODE* left;
  NODE* right;
};

// The trees may belong to different documents. Ranges never count.
std::optional<Difference> first_difference(NODE* left, NODE* right, Likeness likeness);

inline bool alike(NODE* left, NODE* right, Likeness likeness) {
  return !first_difference(left, right, likeness);
}

}  // namespace rubynode::internal
