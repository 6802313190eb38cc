#include <algorithm>
#include <stdexcept>

#include "flow/analyses/analyses.hpp"

namespace rubynode::internal::flow {
namespace {

// For one variable at a time, walks back from where it is read to where it is set.
struct LivenessWalk {
  bool insert(Index block, std::vector<Index>& set) {
    if (!graph.blocks[block].connected || (!set.empty() && set.back() == variable)) return false;
    if (entries_left-- == 0) throw std::length_error("too many live variables to list");
    set.push_back(variable);
    return true;
  }

  // With kNone for the instruction, the variable is live at the end of the block.
  void live_before(Index block, Index instruction) {
    if (instruction == kNone && !insert(block, sets.out[block])) return;
    const bool is_set = first_write[block].first == variable && first_write[block].second < instruction;
    if (!is_set && insert(block, sets.in[block])) pending.push_back(block);
  }

  void add(const LocalAccess& access) {
    const Index block = graph.instructions[access.instruction].block;
    if (access.reads()) return live_before(block, access.instruction);
    if (first_write[block].first != variable) first_write[block] = {variable, access.instruction};
  }

  // From the instruction `shared_from` on, other code may read the variable.
  void finish(Index shared_from) {
    for (Index block = size_of(graph.blocks);
         block-- > 0 && graph.blocks[block].instructions.end >= shared_from;) {
      if (graph.blocks[block].instructions.begin >= shared_from) live_before(block, 0);
      live_before(block, kNone);
    }
    while (!pending.empty()) {
      const BasicBlock& block = graph.blocks[pending.back()];
      pending.pop_back();
      for (const Index edge : block.incoming.of(graph.incoming)) live_before(graph.edges[edge].from, kNone);
    }
  }

  const Graph& graph;
  Liveness& sets;
  // For each block, the latest variable that it was found to set, and the first instruction that does so.
  std::vector<std::pair<Index, Index>> first_write =
      std::vector(graph.blocks.size(), std::pair(kNone, kNone));
  std::vector<Index> pending = {};
  Index variable = kNone;
  std::size_t entries_left = 50'000'000;
};

}  // namespace

Liveness::Liveness(const ScopeGraphs& scope, Index index)
    : in(scope.graphs[index].blocks.size()), out(in.size()) {
  const Graph& graph = scope.graphs[index];
  std::vector<LocalAccess> accesses = graph.accesses;
  std::ranges::sort(accesses, {},
                    [](const LocalAccess& it) { return std::pair(it.variable, it.instruction); });
  // In a block, only the first can read a value from before the block.
  std::vector<Index> bulk_reads = graph.bulk_reads;
  const auto in_one_block = [&](Index a, Index b) { return &graph.block_of(a) == &graph.block_of(b); };
  bulk_reads.erase(std::unique(bulk_reads.begin(), bulk_reads.end(), in_one_block), bulk_reads.end());

  LivenessWalk walk = {graph, *this};
  for (auto access = accesses.begin(); access != accesses.end();) {
    const Variable& variable = scope.variables[walk.variable = access->variable];
    for (; access != accesses.end() && access->variable == walk.variable; ++access) walk.add(*access);
    if (variable.passed_in_bulk) {
      for (const Index read : bulk_reads) walk.live_before(graph.instructions[read].block, read);
    }
    walk.finish(variable.open || variable.owner != index ? 0 : variable.read_from);
  }
}

}  // namespace rubynode::internal::flow
