#include "tree/schema.hpp"

namespace rubynode {
namespace internal {
namespace {

// clang-format off
#define SLOT(attribute) SlotSchema{SlotSchema::Kind::node_or_value, #attribute}
#define ID(attribute) SlotSchema{SlotSchema::Kind::id, #attribute}
#define INT(attribute) SlotSchema{SlotSchema::Kind::integer, #attribute}
#define TABLE(attribute) SlotSchema{SlotSchema::Kind::table, #attribute}
#define UNUSED SlotSchema{SlotSchema::Kind::unused, ""}
// clang-format on

constexpr NodeSchema kNodes[] = {
#define NODE_TYPE(type, name, u1, u2, u3, example, description) \
  {type, name, {u1, u2, u3}, example, description},
#include "nodes.def"
#undef NODE_TYPE
};

constexpr std::array<SlotSchema, 3> kAttributeNames = {ID(vid), ID(mid), ID(aid)};

#undef UNUSED
#undef TABLE
#undef INT
#undef ID
#undef SLOT

constexpr MarkSchema kMarks[] = {
#define MARK(name, description) {Mark::name, #name, description},
#include "marks.def"
#undef MARK
};
static_assert(std::size(kMarks) <= Marks::kCapacity);

}  // namespace

std::span<const NodeSchema> node_schemas() { return kNodes; }
std::span<const MarkSchema> mark_schemas() { return kMarks; }

const std::array<SlotSchema, 3>& slots_of(const NODE& node) {
  return node.type == NODE_OP_ASGN2 && node.u1.symbol() ? kAttributeNames : kNodes[node.type].slots;
}

}  // namespace internal

std::string_view name_of(NodeType type) noexcept { return internal::kNodes[type].name; }
std::string_view name_of(Mark mark) noexcept { return internal::kMarks[static_cast<std::size_t>(mark)].name; }

}  // namespace rubynode
