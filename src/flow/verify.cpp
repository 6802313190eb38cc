#include <stdexcept>
#include <unordered_set>

#include "flow/queries.hpp"

namespace rubynode::internal::flow {
namespace {

void expect(bool holds, const char* fault) {
  if (!holds) throw std::logic_error(std::string("the analysis is faulty: ") + fault);
}

// If the immediate dominator of each edge's end dominates its start, no path gets round a claimed dominator.
void verify_dominators(const Graph& graph) {
  expect(graph.blocks[0].in.size() == 0, "an edge leads to the entry");
  for (const Block& block : std::span(graph.blocks).subspan(1)) {
    expect(block.connected == (block.in.size() > 0), "a block is connected without an edge, or the reverse");
    if (!block.connected) continue;
    const Block& dominator = graph.blocks[block.dominator];
    expect(dominator.subtree.begin < block.subtree.begin && block.subtree.end <= dominator.subtree.end,
           "a block lies outside its dominator's subtree");
    for (const Index edge : block.in.of(graph.incoming)) {
      expect(dominator.dominates(graph.blocks[graph.edges[edge].from]), "a path gets round a dominator");
    }
  }
}

void verify_accesses(const Graph& graph) {
  for (Index index = 0; index < size_of(graph.accesses); ++index) {
    const Access& access = graph.accesses[index];
    const Block& block = graph.block_of(access.step);
    if (!block.connected) continue;
    if (access.defined != kNone || !access.reads()) {
      expect(access.defined != kNone && graph.definitions[access.defined].access == index,
             "an assignment has no name of its own");
    }
    if (!access.reads()) continue;
    expect(access.used != kNone, "a read has no definition");
    const Definition& definition = graph.definitions[access.used];
    expect(definition.variable == access.variable, "a read has the definition of another variable");
    expect(graph.blocks[definition.block].dominates(block) &&
               (definition.access == kNone || graph.accesses[definition.access].step < access.step),
           "a definition does not dominate its read");
  }
}

void verify_phi(const Graph& graph, const Definition& phi) {
  expect(phi.used, "a phi is not pruned");
  Index next = graph.blocks[phi.block].in.begin;
  for (const auto& [operand, edges] : phi.operands.of(graph.phi_operands)) {
    const Definition& definition = graph.definitions[operand];
    expect(edges.begin == next && definition.variable == phi.variable, "a phi has a wrong operand");
    next = edges.end;
    // The edges are in preorder, so what dominates the first and the last dominates all.
    for (const Index edge : {graph.incoming[edges.begin], graph.incoming[edges.end - 1]}) {
      expect(graph.blocks[definition.block].dominates(graph.blocks[graph.edges[edge].from]),
             "a definition does not dominate its edge into a phi");
    }
  }
  expect(next == graph.blocks[phi.block].in.end, "a phi lacks an operand");
}

}  // namespace

void verify(const Family& family) {
  constexpr unsigned kNumberBits = 32;
  std::unordered_set<std::uint64_t> names;
  for (const Graph& graph : family.graphs) {
    verify_dominators(graph);
    verify_accesses(graph);
    for (const Definition& definition : graph.definitions) {
      if (definition.kind == Definition::Kind::phi) verify_phi(graph, definition);
      const std::uint64_t name = family.variables[definition.variable].name->index;
      expect(names.insert(name << kNumberBits | definition.number).second, "a name is defined twice");
    }
  }
}

}  // namespace rubynode::internal::flow
