#include <stdexcept>
#include <unordered_set>

#include "flow/ssa/passes.hpp"

namespace rubynode::internal::flow {
namespace {

void expect(bool holds, const char* fault) {
  if (!holds) throw std::logic_error(std::string("the analysis is faulty: ") + fault);
}

// If the immediate dominator of each edge's end dominates its start, no path gets round a claimed dominator.
void verify_dominators(const Graph& graph) {
  expect(graph.blocks[0].incoming.size() == 0, "an edge leads to the entry");
  for (const BasicBlock& block : std::span(graph.blocks).subspan(1)) {
    expect(block.connected == (block.incoming.size() > 0),
           "a block is connected without an edge, or the reverse");
    if (!block.connected) continue;
    const BasicBlock& dominator = graph.blocks[block.dominator];
    expect(dominator.subtree.begin < block.subtree.begin && block.subtree.end <= dominator.subtree.end,
           "a block lies outside its dominator's subtree");
    for (const Index edge : block.incoming.of(graph.incoming)) {
      expect(dominator.dominates(graph.blocks[graph.edges[edge].from]), "a path gets round a dominator");
    }
  }
}

void verify_access(const Graph& graph, Index index) {
  const LocalAccess& access = graph.accesses[index];
  const BasicBlock& block = graph.block_of(access.instruction);
  if (!block.connected) return;
  expect(access.defined == kNone ? access.reads() : graph.definitions[access.defined].access == index,
         "an assignment has no name of its own");
  if (!access.reads()) return;
  expect(access.used != kNone, "a read has no definition");
  const Definition& definition = graph.definitions[access.used];
  expect(definition.variable == access.variable, "a read has the definition of another variable");
  expect(
      graph.blocks[definition.block].dominates(block) &&
          (definition.access == kNone || graph.accesses[definition.access].instruction < access.instruction),
      "a definition does not dominate its read");
}

void verify_phi(const Graph& graph, const Definition& phi) {
  expect(phi.used, "a phi is not pruned");
  const std::span incoming = graph.blocks[phi.block].incoming.of(graph.incoming);
  Index next = 0;
  for (const auto& [operand, edges] : phi.operands.of(graph.operands)) {
    const Definition& definition = graph.definitions[operand];
    expect(std::exchange(next, edges.end) == edges.begin && definition.variable == phi.variable,
           "a phi has a wrong operand");
    // The edges are in preorder, so what dominates the first and the last dominates all.
    for (const Index edge : {incoming[edges.begin], incoming[edges.end - 1]}) {
      expect(graph.blocks[definition.block].dominates(graph.blocks[graph.edges[edge].from]),
             "a definition does not dominate its edge into a phi");
    }
  }
  expect(next == incoming.size(), "a phi lacks an operand");
}

}  // namespace

void verify(const ScopeGraphs& scope) {
  std::unordered_set<std::uint64_t> names;
  for (const Graph& graph : scope.graphs) {
    verify_dominators(graph);
    for (Index access = 0; access < size_of(graph.accesses); ++access) verify_access(graph, access);
    for (const Definition& definition : graph.definitions) {
      if (definition.kind == Definition::Kind::phi) verify_phi(graph, definition);
      const std::uint64_t name = scope.variables[definition.variable].name->index;
      expect(names.insert(name << 32U | definition.number).second, "a name is defined twice");
    }
  }
}

}  // namespace rubynode::internal::flow
