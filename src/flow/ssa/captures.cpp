// A closure may run at any time after it is made: during any call, or on another thread. So a local that it
// captures is shared from there on.

#include <algorithm>

#include "flow/ssa/passes.hpp"

namespace rubynode::internal::flow {
namespace {

// A bare `super` gets an implied read of each parameter. With more parameters than this, that could take
// quadratic space, so they are `passed_in_bulk`: the `super` and each closure around it are only listed in
// `bulk_reads`, and build_ssa adds one implied read for each stretch of code in which a parameter keeps its
// value.
constexpr std::size_t kMostParametersReadSingly = 32;

// A variable, and whether the closure sets it or reads it.
using Captures = std::vector<std::pair<Index, bool>>;

// For each block, the first instruction of the outermost loop around it, or kNone.
std::vector<Index> loop_starts(const Graph& graph) {
  std::vector<Index> starts(graph.blocks.size(), kNone);
  for (const Edge& edge : graph.edges) {
    if (edge.to <= edge.from) starts[edge.from] = std::min(starts[edge.from], edge.to);
  }
  for (Index end = size_of(starts); end > 0;) {
    Index head = starts[--end];
    if (head == kNone) continue;
    for (Index inside = end; inside > head;) head = std::min(head, starts[--inside]);
    std::fill(starts.begin() + head, starts.begin() + end + 1, graph.blocks[head].instructions.begin);
    end = head;
  }
  return starts;
}

// The first instruction that can run after this one. `starts` keeps the loop_starts between calls.
Index earliest_after(const Graph& graph, Index index, std::vector<Index>& starts) {
  if (!graph.block_of(index).connected) return kNone;
  if (graph.instructions[index].may_run_twice) return 0;
  if (starts.empty()) starts = loop_starts(graph);
  return std::min(index, starts[graph.instructions[index].block]);
}

// A bare `super` passes what the method's parameters hold by then, but always the block argument that it got.
std::vector<Index> variables_passed_by_super(const Graph& method) {
  std::vector<Index> passed;
  for (const Instruction& first : method.instructions) {
    if (first.opcode != Opcode::parameter) break;
    if (first.node->type != NODE_BLOCK_ARG) passed.push_back(method.accesses[first.access()].variable);
  }
  return passed;
}

void mark_passed_in_bulk(ScopeGraphs& scope, const std::vector<Index>& passed, Index read_from) {
  if (scope.graphs[0].bulk_reads.empty()) return;
  for (const Index parameter : passed) {
    scope.variables[parameter].passed_in_bulk = true;
    scope.variables[parameter].read_from = std::min(scope.variables[parameter].read_from, read_from);
  }
}

// Returns what the graph's closures capture from further out.
Captures add_implied_reads(ScopeGraphs& scope, Index owner, const std::vector<Index>& passed,
                           std::vector<Captures>& captures_of) {
  Graph& graph = scope.graphs[owner];
  const bool in_bulk = passed.size() > kMostParametersReadSingly;
  Captures from_outside;
  std::vector<Index> starts;
  Index bulk_read_from = kNone;
  for (Index index = 0; index < size_of(graph.instructions); ++index) {
    const Instruction& instruction = graph.instructions[index];
    const auto add_read = [&](Index variable) {
      graph.accesses.push_back(
          {instruction.node, scope.variables[variable].name, index, instruction.opcode, variable});
    };
    if (instruction.opcode == Opcode::bare_super) {
      in_bulk ? graph.bulk_reads.push_back(index) : void(std::ranges::for_each(passed, add_read));
    }
    if (instruction.opcode != Opcode::closure) continue;
    if (!scope.graphs[instruction.closure_graph()].bulk_reads.empty()) {
      graph.bulk_reads.push_back(index);
      bulk_read_from = std::min(bulk_read_from, earliest_after(graph, index, starts));
    }
    for (const auto& [captured, sets] : Captures(std::move(captures_of[instruction.closure_graph()]))) {
      Variable& variable = scope.variables[captured];
      Index& from = sets ? variable.written_from : variable.read_from;
      if (!sets) add_read(captured);
      if (variable.owner == owner) from = std::min(from, earliest_after(graph, index, starts));
      if (variable.owner != owner) from_outside.emplace_back(captured, sets);
    }
  }
  if (owner == 0) mark_passed_in_bulk(scope, passed, bulk_read_from);
  return from_outside;
}

}  // namespace

void find_captures(ScopeGraphs& scope) {
  const std::vector<Index> passed = variables_passed_by_super(scope.graphs[0]);
  std::vector<Captures> captures_of(scope.graphs.size());
  for (Index index = size_of(scope.graphs); index-- > 0;) {
    Graph& graph = scope.graphs[index];
    if (graph.open && index > 0) scope.graphs[graph.parent].open = true;
    Captures& captures = captures_of[index] = add_implied_reads(scope, index, passed, captures_of);
    for (const LocalAccess& access : graph.accesses) {
      Variable& variable = scope.variables[access.variable];
      if (variable.owner != index) captures.emplace_back(access.variable, !access.reads());
      if (access.reads()) continue;
      variable.changes_after_capture |= variable.owner != index || access.instruction >= variable.read_from;
      variable.set_twice |= graph.instructions[access.instruction].may_run_twice;
    }
    std::sort(captures.begin(), captures.end());
    captures.erase(std::unique(captures.begin(), captures.end()), captures.end());
  }
  for (Variable& variable : scope.variables) {
    const bool exposed = variable.open || scope.graphs[variable.owner].open;
    variable.set_twice &= !exposed;
    variable.open = exposed || variable.set_twice;
  }
}

std::span<const LocalAccess> implied_reads(const Graph& graph, Index instruction) {
  const auto first_from = [&](Index limit) {
    return std::partition_point(graph.accesses.begin(), graph.accesses.end(),
                                [limit](const LocalAccess& access) {
                                  return !access.is_implied_read() || access.instruction < limit;
                                });
  };
  return {first_from(instruction), first_from(instruction + 1)};
}

}  // namespace rubynode::internal::flow
