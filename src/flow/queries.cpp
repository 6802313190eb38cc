#include "flow/queries.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace rubynode::internal::flow {
namespace {

bool is_source(const Definition& definition) { return definition.kind <= Definition::Kind::assignment; }

// In a block, those of its own graph count too: another call of the block may have run them.
void add_foreign_sources(const Family& family, Site site, std::set<std::pair<Index, Index>>& found) {
  const Index variable = family.graphs[site.graph].definitions[site.definition].variable;
  const Index owner = family.variables[variable].graph;
  const bool only_blocks = site.graph == owner && !family.variables[variable].open;
  for (Index graph = owner + (only_blocks ? 1 : 0); graph < size_of(family.graphs); ++graph) {
    const std::vector<Definition>& definitions = family.graphs[graph].definitions;
    auto one = std::partition_point(definitions.begin(), definitions.end(),
                                    [variable](const Definition& it) { return it.variable < variable; });
    for (; one != definitions.end() && one->variable == variable; ++one) {
      if (is_source(*one)) found.emplace(graph, one - definitions.begin());
    }
  }
}

}  // namespace

std::string ssa_name(const Family& family, const Definition& definition) {
  return std::string(family.variables[definition.variable].name->text) + '_' +
         std::to_string(definition.number);
}

std::string_view name_of(Definition::Kind kind) {
  constexpr std::array kNames = {"initial", "parameter", "assignment", "phi", "outer", "shared"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::string_view name_of(EdgeKind kind) {
  constexpr std::array kNames = {"normal", "true", "false", "exception"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::vector<std::vector<Index>> reads_of_definitions(const Graph& graph) {
  std::vector<std::vector<Index>> reads(graph.definitions.size());
  for (Index index = 0; index < size_of(graph.accesses); ++index) {
    const Access& access = graph.accesses[index];
    if (access.used != kNone) reads[access.shown()].push_back(index);
  }
  return reads;
}

std::vector<std::vector<Index>> users_of_definitions(const Graph& graph) {
  std::vector<std::vector<Index>> users(graph.definitions.size());
  for (Index index = 0; index < size_of(graph.definitions); ++index) {
    const Definition& user = graph.definitions[index];
    if (user.kind == Definition::Kind::shared) users[graph.accesses[user.access].used].push_back(index);
    for (const PhiOperand& operand : user.operands.of(graph.phi_operands)) {
      std::vector<Index>& known = users[operand.definition];
      if (known.empty() || known.back() != index) known.push_back(index);
    }
  }
  return users;
}

std::vector<Site> sources_of(const Family& family, Site site) {
  for (Index origin; (origin = family.graphs[site.graph].definitions[site.definition].origin) != kNone;) {
    site = {family.graphs[site.graph].parent, origin};
  }
  const Graph& graph = family.graphs[site.graph];
  std::set<std::pair<Index, Index>> found;
  std::set<Index> seen;
  bool foreign = false;
  for (std::vector<Index> pending = {site.definition}; !pending.empty();) {
    const Index index = pending.back();
    pending.pop_back();
    if (!seen.insert(index).second) continue;
    const Definition& definition = graph.definitions[index];
    if (is_source(definition)) found.emplace(site.graph, index);
    foreign = foreign || definition.kind > Definition::Kind::phi;
    if (definition.kind == Definition::Kind::shared)
      pending.push_back(graph.accesses[definition.access].used);
    for (const PhiOperand& operand : definition.operands.of(graph.phi_operands)) {
      pending.push_back(operand.definition);
    }
  }
  if (foreign) add_foreign_sources(family, site, found);

  std::vector<Site> sources;
  for (const auto& [in_graph, definition] : found) sources.push_back({in_graph, definition});
  return sources;
}

}  // namespace rubynode::internal::flow
