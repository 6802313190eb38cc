#include "rubynode/node.hpp"

#include "api/access.hpp"
#include "api/value_builder.hpp"
#include "dump/children.hpp"
#include "dump/transform.hpp"
#include "tree/compare.hpp"

namespace rubynode {
namespace {

using internal::Access;
using internal::ValueBuilder;

Value value_in(const Node& node, std::size_t slot) {
  ValueBuilder builder(Access::document(node));
  read_value(*Access::node(node), slot, builder);
  return builder.take();
}

Value id_in(const Node& node, std::size_t slot) {
  ValueBuilder builder(Access::document(node));
  read_id(*Access::node(node), slot, builder);
  return builder.take();
}

}  // namespace

NodeType Node::type() const noexcept { return node_->type; }
std::string_view Node::file() const noexcept { return document_->source.file(); }
int Node::line() const { return document_->source.line(node_->range.begin); }
std::uint64_t Node::flags() const { return flags_of(*node_, *document_); }
bool Node::has(Mark mark) const noexcept { return node_->has(mark); }

std::vector<Mark> Node::marks() const {
  std::vector<Mark> marks;
  for (const internal::MarkSchema& row : internal::mark_schemas()) {
    if (has(row.mark)) marks.push_back(row.mark);
  }
  return marks;
}

std::optional<Node> Node::u1_node() const noexcept { return Access::handle(document_, node_->u1.node()); }
std::optional<Node> Node::u2_node() const noexcept { return Access::handle(document_, node_->u2.node()); }
std::optional<Node> Node::u3_node() const noexcept { return Access::handle(document_, node_->u3.node()); }

Value Node::u1_value() const { return value_in(*this, 0); }
Value Node::u2_value() const { return value_in(*this, 1); }
Value Node::u3_value() const { return value_in(*this, 2); }

Value Node::u1_id() const { return id_in(*this, 0); }
Value Node::u2_id() const { return id_in(*this, 1); }
Value Node::u3_id() const { return id_in(*this, 2); }

std::int64_t Node::u1_as_long() const noexcept { return node_->u1.raw(); }
std::uint64_t Node::u1_cfunc() const noexcept { return static_cast<std::uint64_t>(node_->u1.raw()); }
std::int64_t Node::u2_argc() const noexcept { return node_->u2.raw(); }
std::int64_t Node::u3_cnt() const noexcept { return node_->u3.raw(); }
std::int64_t Node::u3_state() const noexcept { return node_->u3.raw(); }

Value Node::u1_tbl() const {
  ValueBuilder builder(document_);
  read_table(*node_, builder);
  return builder.take();
}

#define ALIAS(name, accessor) \
  auto Node::name() const->decltype(accessor()) { return accessor(); }
#include "aliases.def"
#undef ALIAS

Value Node::attribs_hash() const {
  ValueBuilder builder(document_);
  builder.begin_node(*node_);
  read_attributes(*node_, builder);
  return builder.take_attributes();
}

Value Node::transform(TransformOptions options) const {
  ValueBuilder builder(document_);
  internal::transform(node_, options, builder);
  return builder.take();
}

Tree Node::tree() const noexcept { return Access::tree(document_); }
Range Node::range() const noexcept { return node_->range; }
Position Node::begin_position() const { return tree().position(range().begin); }
Position Node::end_position() const { return tree().position(range().end); }
std::string_view Node::source() const noexcept { return tree().source(range()); }

std::optional<Range> Node::heredoc_body() const noexcept {
  const internal::Heredoc* const heredoc = heredoc_of(*node_, *document_);
  return heredoc ? std::optional(heredoc->body) : std::nullopt;
}

std::vector<Node> Node::children() const {
  std::vector<Node> children;
  for (internal::NODE* const child : children_of(*node_)) children.push_back({document_, child});
  return children;
}

void Node::each_node(const std::function<void(const Node&)>& visit) const {
  Node current = *this;
  for (std::vector<internal::NODE*> pending = {node_}; !pending.empty();) {
    current.node_ = pending.back();
    pending.pop_back();
    visit(current);
    const std::vector<internal::NODE*> children = children_of(*current.node_);
    pending.insert(pending.end(), children.rbegin(), children.rend());
  }
}

bool operator==(const Node& left, const Node& right) {
  return alike(left.node_, right.node_, internal::Likeness::meaning);
}

}  // namespace rubynode
