#pragma once

#include <set>
#include <span>
#include <utility>
#include <vector>

#include "flow/graph.hpp"

// What is done to graphs once they are built, in this order.
namespace rubynode::internal::flow {

// Gives each access its variable. The tree has no tables for blocks, so this keeps what is in scope.
class Resolver {
 public:
  // Call for each graph of a family, parents first and then depth first.
  void resolve(Family& family, Index index);
  // For a local that the program was given.
  void open(Family& family, Symbol name) { family.variables[of_root(family, name)].open = true; }
  // Ends the family.
  void clear(const Family& family);

 private:
  struct Binding {
    Index of_root = kNone;
    Index of_block = kNone;
  };

  Binding& binding(Symbol name);
  void leave_all_but(const Family& family, Index parent);
  Variable& declare(Family& family, Index graph, Symbol name);
  void declare_locals(Family& family, Index index);
  void find_early_uses(const Family& family, Index index);
  Index of_root(Family& family, Symbol name);
  Index in_block(Family& family, Index graph, const Access& access);

  // By the index of the name.
  std::vector<Binding> bindings_;
  std::vector<Index> visible_;
  // Nodes that do not mean the variable, since they come before its declaration.
  std::set<std::pair<const NODE*, Index>> too_early_;
};

// Finds what each block captures, adds the implied reads, and notes from where on each local is shared.
void find_sharing(Family& family);

// Also sorts the incoming edges.
void find_dominators(Graph& graph);

// Throws std::length_error if the phis would outgrow the limit that docs/flow.md states.
void build_ssa(Family& family, Index graph);

// The parent graph must have had its turn.
void propagate_constants(Family& family, Index graph, bool frozen_strings);

// Those of a `closure` or `bare_super` step.
std::span<const Access> implied_reads(const Graph& graph, Index step);

// Whether other code may have set the variable by the time of this step.
bool is_shared_at(const Variable& variable, Index graph, Index step);

}  // namespace rubynode::internal::flow
