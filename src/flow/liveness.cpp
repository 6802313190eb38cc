#include <algorithm>
#include <stdexcept>
#include <utility>

#include "flow/queries.hpp"

namespace rubynode::internal::flow {
namespace {

// The sets can hold every variable at every block.
constexpr std::size_t kMostLiveEntries = 50'000'000;

// Walks back from where a variable is read to where it is set.
class LiveRanges {
 public:
  LiveRanges(const Graph& graph, Liveness& liveness)
      : graph_(graph), liveness_(liveness), set_by_(graph.blocks.size(), kNone) {}

  // From `shared_from` on, other code may read the variable.
  void add(Index variable, std::span<const std::pair<Index, Index>> accesses, Index shared_from) {
    variable_ = variable;
    for (const auto& [step, access] : accesses) {
      const Index block = graph_.steps[step].block;
      if (!graph_.accesses[access].reads()) {
        set_by_[block] = variable;
      } else if (set_by_[block] != variable) {
        live_in(block);
      }
    }
    for (Index block = size_of(graph_.blocks);
         block-- > 0 && graph_.blocks[block].steps.end >= shared_from;) {
      if (graph_.blocks[block].steps.begin >= shared_from) live_in(block);
      live_out(block);
    }
    while (!pending_.empty()) {
      const Block& block = graph_.blocks[pending_.back()];
      pending_.pop_back();
      for (const Index edge : block.in.of(graph_.incoming)) live_out(graph_.edges[edge].from);
    }
  }

 private:
  bool insert(Index block, std::vector<Index>& set) {
    if (!graph_.blocks[block].connected || (!set.empty() && set.back() == variable_)) return false;
    if (++entries_ > kMostLiveEntries) throw std::length_error("too many live variables to list");
    set.push_back(variable_);
    return true;
  }

  void live_in(Index block) {
    if (insert(block, liveness_.in[block])) pending_.push_back(block);
  }

  void live_out(Index block) {
    if (insert(block, liveness_.out[block]) && set_by_[block] != variable_) live_in(block);
  }

  const Graph& graph_;
  Liveness& liveness_;
  // For each block, the latest variable that it was found to set.
  std::vector<Index> set_by_;
  std::vector<Index> pending_;
  Index variable_ = kNone;
  std::size_t entries_ = 0;
};

}  // namespace

Liveness::Liveness(const Family& family, Index index)
    : in(family.graphs[index].blocks.size()), out(in.size()) {
  const Graph& graph = family.graphs[index];
  std::vector<std::pair<Index, Index>> accesses;
  for (Index access = 0; access < size_of(graph.accesses); ++access) {
    accesses.emplace_back(graph.accesses[access].step, access);
  }
  const auto variable_of = [&graph](std::pair<Index, Index> it) {
    return graph.accesses[it.second].variable;
  };
  std::sort(accesses.begin(), accesses.end(),
            [&](std::pair<Index, Index> left, std::pair<Index, Index> right) {
              return variable_of(left) == variable_of(right) ? left < right
                                                             : variable_of(left) < variable_of(right);
            });

  LiveRanges ranges(graph, *this);
  for (auto first = accesses.begin(), last = first; first != accesses.end(); first = last) {
    while (last != accesses.end() && variable_of(*last) == variable_of(*first)) ++last;
    const Variable& variable = family.variables[variable_of(*first)];
    ranges.add(variable_of(*first), {first, last},
               variable.open || variable.graph != index ? 0 : variable.read_from);
  }
}

}  // namespace rubynode::internal::flow
