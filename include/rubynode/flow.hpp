#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rubynode/ast_node.hpp"

namespace rubynode::internal::flow {
class ObjectFlow;
struct Handles;
}  // namespace rubynode::internal::flow

/// Control flow and SSA over code objects; docs/library/flow-api.md is the guide. The handles describe the
/// code as it was when it was analysed, and keep it alive. As with code objects, one thread at a time may use
/// them.
namespace rubynode::flow {

class BasicBlock;
class Definition;
class Graph;
struct Edge;

/// What may be assumed although Ruby lets it be redefined.
struct Options {
  /// Integer's operators and `!`.
  bool fold = false;
  /// That `raise`, `fail`, `exit`, `exit!`, `abort` and `throw` do not return, unless the file defines its
  /// own.
  bool trust_raise = false;
};

/// `if_true` and `if_false` follow a block's `condition()`.
enum class EdgeKind : std::uint8_t { normal, if_true, if_false, exception };

enum class DefinitionKind : std::uint8_t {
  initial,     // the nil before the first assignment
  parameter,   // an argument
  assignment,  // a default too
  phi,
  outer,   // what a local from around a block holds when the block starts
  shared,  // what one read finds where other code may have set the local
};

/// What the three classes below are made of. Two are equal if they are the same part of one analysis.
template <typename Part>
class Handle {
 public:
  friend bool operator==(const Handle&, const Handle&) = default;

 private:
  friend Part;
  friend struct internal::flow::Handles;
  Handle(std::shared_ptr<internal::flow::ObjectFlow> flow, std::uint32_t graph, std::uint32_t index) noexcept
      : flow_(std::move(flow)), graph_(graph), index_(index) {}

  std::shared_ptr<internal::flow::ObjectFlow> flow_;
  std::uint32_t graph_;
  std::uint32_t index_;
};

/// Of one method, block, lambda, class body or program.
class Graph : public Handle<Graph> {
 public:
  [[nodiscard]] ast::Node code() const;
  /// The graphs of the blocks, methods and classes in it.
  [[nodiscard]] std::vector<Graph> children() const;
  /// The entry first and the exit last. Each edge leads forward unless it closes a loop.
  [[nodiscard]] std::vector<BasicBlock> blocks() const;
  /// The blocks that have a path from the entry, in the order in which a depth-first search leaves them.
  [[nodiscard]] std::vector<BasicBlock> postorder() const;
  [[nodiscard]] std::vector<Definition> definitions() const;
  /// What a Variable reads or sets, here or in a graph below; for `x += 1` as a whole, what it reads. Nothing
  /// for other objects, and in code that no edge leads to.
  [[nodiscard]] std::optional<Definition> definition_of(const ast::Node& variable) const;
};

class BasicBlock : public Handle<BasicBlock> {
 public:
  [[nodiscard]] Graph graph() const;
  /// Its place in `blocks()`.
  [[nodiscard]] std::uint32_t id() const noexcept;
  /// What is completed here, in order: statements, and operands whose values later code takes up.
  [[nodiscard]] std::vector<ast::Node> statements() const;
  /// What decides between its `if_true` and `if_false` edges.
  [[nodiscard]] std::optional<ast::Node> condition() const;
  [[nodiscard]] std::vector<Definition> phis() const;
  /// In SSA form, as `rubynode flow` prints them, in the encoding of the source.
  [[nodiscard]] std::vector<std::string> lines() const;

  [[nodiscard]] std::vector<Edge> incoming() const;
  [[nodiscard]] std::vector<Edge> outgoing() const;
  /// False if no path leads here, or constants rule out each one.
  [[nodiscard]] bool is_reachable() const noexcept;
  /// The immediate one; nothing for the entry, and for a block that no edge leads to.
  [[nodiscard]] std::optional<BasicBlock> dominator() const;
  /// Whether every path from the entry to `other` passes here.
  [[nodiscard]] bool dominates(const BasicBlock& other) const noexcept;
  /// Where its dominance ends: the blocks that it does not strictly dominate, although it dominates one of
  /// their predecessors.
  [[nodiscard]] std::vector<BasicBlock> dominance_frontier() const;

  /// The locals whose values may still be read, where it begins and where it ends.
  [[nodiscard]] std::vector<std::string> live_in() const;
  [[nodiscard]] std::vector<std::string> live_out() const;
};

struct Edge {
  BasicBlock from;
  BasicBlock to;
  EdgeKind kind;
};

/// One SSA name.
class Definition : public Handle<Definition> {
 public:
  [[nodiscard]] DefinitionKind kind() const noexcept;
  /// "x", 2 and "x_2".
  [[nodiscard]] std::string basename() const;
  [[nodiscard]] unsigned ssa_number() const noexcept;
  [[nodiscard]] std::string name() const;
  [[nodiscard]] BasicBlock block() const;
  /// The Variable or Parameter that is set, if one is written; for a `shared`, the read.
  [[nodiscard]] std::optional<ast::Node> node() const;
  /// Its value, if it always has the same.
  [[nodiscard]] std::optional<ast::LiteralValue> constant() const;

  /// Of a phi, one for each of its block's `incoming()`. Of a `shared`, and of an `outer` that cannot change,
  /// the one before it.
  [[nodiscard]] std::vector<Definition> operands() const;
  /// The definitions of its graph that have it as an operand.
  [[nodiscard]] std::vector<Definition> users() const;
  /// What reads it: Variables, `x += 1`, a bare `super`, and the blocks that capture it.
  [[nodiscard]] std::vector<ast::Node> uses() const;
  /// The reaching definitions: each `assignment`, `parameter` and `initial` whose value it may hold.
  [[nodiscard]] std::vector<Definition> sources() const;
  /// Whether code that cannot be seen, as through `binding`, may read and set the local too.
  [[nodiscard]] bool is_open() const noexcept;
};

/// The graph of a method, block, lambda, class or program, or else of the one around `code`. Throws
/// std::invalid_argument for code that is incomplete, and std::length_error past the limits of
/// docs/commands/flow.md.
Graph to_cfg(const ast::Node& code, Options options = {});

/// The same, and sets the `ssa_number` of each local in that graph and in those below it.
Graph to_ssa(const ast::Node& code, Options options = {});

}  // namespace rubynode::flow
