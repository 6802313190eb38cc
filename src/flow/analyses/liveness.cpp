// For one variable at a time, walks back from where it is read to where it is set.

#include <algorithm>
#include <stdexcept>

#include "flow/analyses/analyses.hpp"

namespace rubynode::internal::flow {

Liveness::Liveness(const ScopeGraphs& scope, Index index)
    : in(scope.graphs[index].blocks.size()), out(in.size()) {
  const Graph& graph = scope.graphs[index];
  std::vector<LocalAccess> accesses = graph.accesses;
  std::sort(accesses.begin(), accesses.end(), [](const LocalAccess& left, const LocalAccess& right) {
    return std::pair(left.variable, left.instruction) < std::pair(right.variable, right.instruction);
  });
  // In a block, only the first can read a value from before the block.
  std::vector<Index> bulk_reads = graph.bulk_reads;
  const auto in_one_block = [&](Index left, Index right) {
    return &graph.block_of(left) == &graph.block_of(right);
  };
  bulk_reads.erase(std::unique(bulk_reads.begin(), bulk_reads.end(), in_one_block), bulk_reads.end());

  Index variable = kNone;
  // For each block, the latest variable that it was found to set, and the first instruction that does so.
  std::vector<std::pair<Index, Index>> first_write(in.size(), {kNone, kNone});
  std::vector<Index> pending;
  std::size_t entries_left = 50'000'000;
  const auto insert = [&](Index block, std::vector<Index>& set) {
    if (!graph.blocks[block].connected || (!set.empty() && set.back() == variable)) return false;
    if (entries_left-- == 0) throw std::length_error("too many live variables to list");
    set.push_back(variable);
    return true;
  };
  // The variable is live in the block just before this instruction, or with kNone at its end.
  const auto live_before = [&](Index block, Index instruction) {
    const bool is_set = first_write[block].first == variable && first_write[block].second < instruction;
    if (!is_set && insert(block, in[block])) pending.push_back(block);
  };
  const auto live_out = [&](Index block) {
    if (insert(block, out[block])) live_before(block, kNone);
  };

  for (auto access = accesses.begin(); access != accesses.end();) {
    for (variable = access->variable; access != accesses.end() && access->variable == variable; ++access) {
      const Index block = graph.instructions[access->instruction].block;
      if (access->reads())
        live_before(block, access->instruction);
      else if (first_write[block].first != variable)
        first_write[block] = {variable, access->instruction};
    }
    const Variable& local = scope.variables[variable];
    if (local.passed_in_bulk) {
      for (const Index read : bulk_reads) live_before(graph.instructions[read].block, read);
    }
    // From here on, other code may read it.
    const Index shared_from = local.open || local.owner != index ? 0 : local.read_from;
    for (Index block = size_of(in); block-- > 0 && graph.blocks[block].instructions.end >= shared_from;) {
      if (graph.blocks[block].instructions.begin >= shared_from) live_before(block, 0);
      live_out(block);
    }
    while (!pending.empty()) {
      const BasicBlock& block = graph.blocks[pending.back()];
      pending.pop_back();
      for (const Index edge : block.incoming.of(graph.incoming)) live_out(graph.edges[edge].from);
    }
  }
}

}  // namespace rubynode::internal::flow
