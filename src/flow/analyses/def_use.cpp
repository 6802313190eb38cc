#include <algorithm>
#include <set>

#include "flow/analyses/analyses.hpp"

namespace rubynode::internal::flow {
namespace {

bool is_source(const Definition& definition) { return definition.kind <= Definition::Kind::assignment; }

// Adds what other code may have stored in the variable. In a closure that includes the closure's own
// assignments, which another call of it may have run.
void add_sources_elsewhere(const ScopeGraphs& scope, DefinitionId id, std::set<DefinitionId>& found) {
  const Index variable = scope.graphs[id.graph].definitions[id.definition].variable;
  const Index owner = scope.variables[variable].owner;
  const bool only_closures = id.graph == owner && !scope.variables[variable].open;
  for (Index graph = owner + (only_closures ? 1 : 0); graph < size_of(scope.graphs); ++graph) {
    const std::vector<Definition>& all = scope.graphs[graph].definitions;
    auto one = std::partition_point(all.begin(), all.end(),
                                    [&](const Definition& it) { return it.variable < variable; });
    for (; one != all.end() && one->variable == variable; ++one) {
      if (is_source(*one)) found.insert({graph, static_cast<Index>(one - all.begin())});
    }
  }
}

}  // namespace

std::vector<std::vector<Index>> reads_of_definitions(const Graph& graph) {
  std::vector<std::vector<Index>> reads(graph.definitions.size());
  for (Index index = 0; index < size_of(graph.accesses); ++index) {
    if (graph.accesses[index].used != kNone) reads[graph.accesses[index].named()].push_back(index);
  }
  return reads;
}

std::vector<std::vector<Index>> users_of_definitions(const Graph& graph) {
  std::vector<std::vector<Index>> users(graph.definitions.size());
  for (Index user = 0; user < size_of(graph.definitions); ++user) {
    for (const Operand& operand : graph.definitions[user].operands.of(graph.operands)) {
      std::vector<Index>& known = users[operand.definition];
      if (known.empty() || known.back() != user) known.push_back(user);
    }
  }
  return users;
}

std::vector<DefinitionId> sources_of(const ScopeGraphs& scope, DefinitionId id) {
  for (Index origin; (origin = scope.graphs[id.graph].definitions[id.definition].origin) != kNone;) {
    id = {scope.graphs[id.graph].parent, origin};
  }
  const Graph& graph = scope.graphs[id.graph];
  std::set<DefinitionId> found;
  std::set<Index> seen;
  bool set_elsewhere = false;
  for (std::vector<Index> pending = {id.definition}; !pending.empty();) {
    const Index index = pending.back();
    pending.pop_back();
    if (!seen.insert(index).second) continue;
    const Definition& definition = graph.definitions[index];
    if (is_source(definition)) found.insert({id.graph, index});
    set_elsewhere = set_elsewhere || definition.kind > Definition::Kind::phi;
    for (const Operand& operand : definition.operands.of(graph.operands))
      pending.push_back(operand.definition);
  }
  if (set_elsewhere) add_sources_elsewhere(scope, id, found);
  return {found.begin(), found.end()};
}

}  // namespace rubynode::internal::flow
