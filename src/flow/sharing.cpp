// A block may run at any time after it is made: during any call, or on another thread. So a local that it
// captures is shared from there on.

#include <algorithm>

#include "flow/passes.hpp"

namespace rubynode::internal::flow {
namespace {

// A variable's index, doubled, plus 1 if the block sets it.
using Captures = std::vector<Index>;

// For each block, the first step of the outermost loop around it, or kNone.
std::vector<Index> loop_starts(const Graph& graph) {
  std::vector<Index> starts(graph.blocks.size(), kNone);
  for (const Edge& edge : graph.edges) {
    if (edge.to <= edge.from) starts[edge.from] = std::min(starts[edge.from], edge.to);
  }
  for (Index end = size_of(starts); end > 0;) {
    Index head = starts[--end];
    if (head == kNone) continue;
    for (Index inside = end; inside > head;) head = std::min(head, starts[--inside]);
    std::fill(starts.begin() + head, starts.begin() + end + 1, graph.blocks[head].steps.begin);
    end = head;
  }
  return starts;
}

// No earlier step can run after this one. `starts` is empty, or the graph's loop_starts.
Index earliest_after(const Graph& graph, Index step, std::vector<Index>& starts) {
  if (graph.steps[step].repeats) return 0;
  if (starts.empty()) starts = loop_starts(graph);
  return std::min(step, starts[graph.steps[step].block]);
}

void add_implied_read(Family& family, Graph& graph, Index step, Index variable) {
  graph.accesses.push_back(
      {graph.steps[step].node, family.variables[variable].name, step, Access::Kind::implied, variable});
}

// A bare `super` passes what the method's parameters hold by then, but always the block that it was given.
void add_reads_of_super(Family& family, Graph& graph, Index step) {
  const Graph& method = family.graphs[0];
  for (const Step& first : method.steps) {
    if (first.op != Op::parameter) break;
    if (first.node->type != NODE_BLOCK_ARG) {
      add_implied_read(family, graph, step, method.accesses[first.b].variable);
    }
  }
}

// Gives what the graph's blocks capture from further out.
Captures add_implied_reads(Family& family, Index index, std::vector<Captures>& of_graphs) {
  Graph& graph = family.graphs[index];
  Captures passed_on;
  std::vector<Index> starts;
  for (Index step = 0; step < size_of(graph.steps); ++step) {
    if (graph.steps[step].op == Op::bare_super) add_reads_of_super(family, graph, step);
    if (graph.steps[step].op != Op::closure) continue;
    for (const Index capture : Captures(std::move(of_graphs[graph.steps[step].b]))) {
      Variable& variable = family.variables[capture / 2];
      const bool sets = capture % 2 == 1;
      if (!sets) add_implied_read(family, graph, step, capture / 2);
      if (variable.graph != index) {
        passed_on.push_back(capture);
      } else if (graph.block_of(step).connected) {
        Index& from = sets ? variable.written_from : variable.read_from;
        from = std::min(from, earliest_after(graph, step, starts));
      }
    }
  }
  return passed_on;
}

}  // namespace

void find_sharing(Family& family) {
  std::vector<Captures> of_graphs(family.graphs.size());
  for (Index index = size_of(family.graphs); index-- > 0;) {
    Graph& graph = family.graphs[index];
    if (graph.open && index > 0) family.graphs[graph.parent].open = true;
    Captures captures = add_implied_reads(family, index, of_graphs);
    for (const Access& access : graph.accesses) {
      Variable& variable = family.variables[access.variable];
      if (variable.graph != index) captures.push_back(2 * access.variable + (access.reads() ? 0 : 1));
      if (access.reads()) continue;
      variable.unstable |= variable.graph != index || access.step >= variable.read_from;
      variable.set_again |= graph.steps[access.step].repeats;
    }
    std::sort(captures.begin(), captures.end());
    captures.erase(std::unique(captures.begin(), captures.end()), captures.end());
    of_graphs[index] = std::move(captures);
  }
  for (Variable& variable : family.variables) {
    const bool exposed = variable.open || family.graphs[variable.graph].open;
    variable.set_again &= !exposed;
    variable.open = exposed || variable.set_again;
  }
}

std::span<const Access> implied_reads(const Graph& graph, Index step) {
  const auto before = [&](Index limit) {
    return std::partition_point(graph.accesses.begin(), graph.accesses.end(), [limit](const Access& access) {
      return access.kind != Access::Kind::implied || access.step < limit;
    });
  };
  return {before(step), before(step + 1)};
}

bool is_shared_at(const Variable& variable, Index graph, Index step) {
  return variable.open || (variable.graph == graph ? step >= variable.written_from : variable.unstable);
}

}  // namespace rubynode::internal::flow
