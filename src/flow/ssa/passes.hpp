#pragma once

#include <set>
#include <span>
#include <utility>
#include <vector>

#include "flow/graph.hpp"

// The passes that put graphs into SSA form, in the order in which they run.
namespace rubynode::internal::flow {

// Gives each access its variable. The tree has no tables of locals for closures, so this tracks what is
// visible.
class VariableResolver {
 public:
  void begin(ScopeGraphs& scope) { scope_ = &scope; }
  // Call for each graph of the scope, in order.
  void resolve(Index index);
  Index root_variable(Symbol name);
  void finish();

 private:
  // What a name means outside all closures, and in the current one.
  struct Meaning {
    Index in_root = kNone;
    Index in_closure = kNone;
  };

  Meaning& meaning(Symbol name);
  Variable& declare(Index graph, Symbol name);
  void declare_locals(Index index);
  void find_uses_before_declaration(Index index);
  Index closure_variable(Index graph, const LocalAccess& access);

  ScopeGraphs* scope_ = nullptr;
  std::vector<Meaning> meanings_;  // by the index of the name
  std::vector<Index> visible_;
  // A node, and a variable of its name that it does not mean.
  std::set<std::pair<const NODE*, Index>> before_declaration_;
};

// Adds the implied reads of closures and of bare `super`, and notes from where on each local is shared.
void find_captures(ScopeGraphs& scope);
std::span<const LocalAccess> implied_reads(const Graph& graph, Index instruction);

// Also sorts the incoming edges.
void find_dominators(Graph& graph);

// Frontiers and phis can grow with the square of the depth to which loops and branches nest. This throws
// std::length_error at the limit that docs/commands/flow.md states.
class WorkLimit {
 public:
  explicit WorkLimit(const Graph& graph) : left_(20'000'000 + 16 * graph.instructions.size()) {}
  void spend(std::size_t work = 1);

 private:
  std::size_t left_;
};

// For each block, the blocks that it does not strictly dominate although it dominates one of their
// predecessors.
std::vector<std::vector<Index>> dominance_frontiers(const Graph& graph);

// The blocks that have a path from the entry, in the order in which a depth-first search leaves them.
std::vector<Index> postorder(const Graph& graph);

// The parent graph must have had its turn.
void build_ssa(ScopeGraphs& scope, Index graph);

// Checks the dominators and the SSA form by other means than those that made them. Throws std::logic_error.
void verify(const ScopeGraphs& scope);

}  // namespace rubynode::internal::flow
