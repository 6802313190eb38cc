#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "rubynode/mark.hpp"
#include "rubynode/node_type.hpp"
#include "rubynode/position.hpp"
#include "rubynode/range.hpp"
#include "rubynode/transform_options.hpp"

namespace rubynode {

class Tree;
class Value;

namespace internal {
struct Access;
struct Document;
struct NODE;
}  // namespace internal

/// A handle on one node, which keeps its whole tree alive. docs/library/nodes.md describes each type's slots.
class Node {
 public:
  [[nodiscard]] NodeType type() const noexcept;
  [[nodiscard]] std::string_view file() const noexcept;
  /// The line on which the node begins.
  [[nodiscard]] int line() const;
  /// The line in the low 28 bits, then 28 bits of marks, then the type.
  [[nodiscard]] std::uint64_t flags() const;
  [[nodiscard]] bool has(Mark mark) const noexcept;
  [[nodiscard]] std::vector<Mark> marks() const;

  /// The node in a slot, if it holds one.
  [[nodiscard]] std::optional<Node> u1_node() const noexcept;
  [[nodiscard]] std::optional<Node> u2_node() const noexcept;
  [[nodiscard]] std::optional<Node> u3_node() const noexcept;

  /// The node or value in a slot: false if it is empty, and nil if it holds a name, a count or a table.
  [[nodiscard]] Value u1_value() const;
  [[nodiscard]] Value u2_value() const;
  [[nodiscard]] Value u3_value() const;

  /// The name in a slot as a symbol, the integer 0 or 1 where the slot holds that, and otherwise nil.
  [[nodiscard]] Value u1_id() const;
  [[nodiscard]] Value u2_id() const;
  [[nodiscard]] Value u3_id() const;

  /// A slot as a number: its integer, 0 if it is empty, and otherwise a number without meaning.
  [[nodiscard]] std::int64_t u1_as_long() const noexcept;
  [[nodiscard]] std::uint64_t u1_cfunc() const noexcept;
  [[nodiscard]] std::int64_t u2_argc() const noexcept;
  [[nodiscard]] std::int64_t u3_cnt() const noexcept;
  [[nodiscard]] std::int64_t u3_state() const noexcept;

  /// The locals of a `scope` as an array of symbols; nil if it has none, and for every other type.
  [[nodiscard]] Value u1_tbl() const;

  /// `nd_recv()` for `u1_node()`, `nd_mid()` for `u2_id()`, and so on.
#define ALIAS(name, accessor) [[nodiscard]] auto name() const->decltype(accessor());
#include "aliases.def"
#undef ALIAS

  /// A hash of the slots that this type uses, by their names.
  [[nodiscard]] Value attribs_hash() const;
  /// The node and all below it as `[type, attributes]`, and a list as `[type, items]`.
  [[nodiscard]] Value transform(TransformOptions options = {}) const;

  [[nodiscard]] Tree tree() const noexcept;
  [[nodiscard]] Range range() const noexcept;
  [[nodiscard]] Position begin_position() const;
  [[nodiscard]] Position end_position() const;
  /// The text in `range()`. For a heredoc that is its opener, such as `<<~TEXT`.
  [[nodiscard]] std::string_view source() const noexcept;
  /// The lines between a heredoc's opener and its terminator; nothing for other nodes.
  [[nodiscard]] std::optional<Range> heredoc_body() const noexcept;

  /// The nodes in the slots, or the items of an `array` or `block`, in the order in which they begin.
  [[nodiscard]] std::vector<Node> children() const;
  /// Visits this node, then each of `children()` in the same way. Safe at any depth, unlike recursion.
  void each_node(const std::function<void(const Node&)>& visit) const;

  /// Whether both are handles on one node.
  [[nodiscard]] bool same_as(const Node& other) const noexcept { return node_ == other.node_; }
  /// Structural equality: the same types, names and values throughout. Ranges, marks and `newline` wrappers
  /// do not count, so `i++` equals `i = i + 1`.
  friend bool operator==(const Node& left, const Node& right);

 private:
  friend struct internal::Access;
  Node(std::shared_ptr<internal::Document> document, internal::NODE* node) noexcept
      : document_(std::move(document)), node_(node) {}

  std::shared_ptr<internal::Document> document_;
  internal::NODE* node_;
};

}  // namespace rubynode
