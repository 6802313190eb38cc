#include "flow/analyzer.hpp"

#include <algorithm>
#include <utility>

namespace rubynode::internal::flow {
namespace {

// Where a scope is written.
struct Surroundings {
  // "A::B"
  std::string path;
  bool singleton = false;
};

// The name of a scope, and the surroundings of those inside it.
std::string enter_scope(const NODE* node, Surroundings& inside) {
  constexpr std::size_t kLongestPath = 500;
  if (!node) return "<main>";
  if (node->type == NODE_DEFN || node->type == NODE_DEFS) {
    const char* const dot = node->type == NODE_DEFS || inside.singleton ? "." : "#";
    return (inside.path.empty() ? "" : inside.path + dot).append(node->u2.symbol()->text);
  }
  inside.singleton = node->type == NODE_SCLASS;
  if (inside.singleton) return "singleton class";

  std::string name;
  const NODE* part = node->u1.node();
  for (;
       (is(part, NODE_COLON2) || is(part, NODE_COLON3) || is(part, NODE_CONST)) && name.size() < kLongestPath;
       part = part->u1.node()) {
    if (!name.empty()) name.insert(0, "::");
    name.insert(0, (part->type == NODE_CONST ? part->u1 : part->u2).symbol()->text);
    if (part->type == NODE_COLON3) inside.path.clear();
  }
  inside.path = inside.path.empty() || inside.path.size() > kLongestPath ? name : inside.path + "::" + name;
  return (node->type == NODE_CLASS ? "<class:" : "<module:") + inside.path + '>';
}

// A local that never changes once a block exists holds in the block what it held when the block was made.
void link_outer_definitions(Family& family, Index index, std::vector<Index>& outside) {
  Graph& graph = family.graphs[index];
  const Graph& parent = family.graphs[graph.parent];
  for (const Access& access : implied_reads(parent, graph.closure)) outside[access.variable] = access.used;
  for (const Index head : graph.blocks[0].heads.of(graph.heads)) {
    Definition& definition = graph.definitions[head];
    if (definition.kind != Definition::Kind::outer) continue;
    if (!is_shared_at(family.variables[definition.variable], index, 0)) {
      definition.origin = outside[definition.variable];
    }
  }
}

}  // namespace

void Analyzer::build_graphs(Family& family, NODE* root) {
  struct Pending {
    NODE* node;
    Index parent;
    Index closure;
  };
  for (std::vector<Pending> pending = {{root, kNone, kNone}}; !pending.empty();) {
    const auto [node, parent, closure] = pending.back();
    pending.pop_back();
    const Index index = size_of(family.graphs);
    if (parent != kNone) family.graphs[parent].steps[closure].b = index;
    family.graphs.push_back({.node = node, .parent = parent, .closure = closure, .open = survey_.opens_all});
    Graph& graph = family.graphs.back();
    planner_.build(graph);
    resolver_.resolve(family, index);
    for (Index step = size_of(graph.steps); step-- > 0;) {
      if (graph.steps[step].op == Op::closure) pending.push_back({graph.steps[step].node, index, step});
    }
  }
  if (!root) {
    family.graphs[0].open = family.graphs[0].open || survey_.opens_program;
    for (const Symbol name : document_.given_locals) resolver_.open(family, name);
  }
  resolver_.clear(family);
}

// Numbers run on through a method's blocks, and go by name, so that hiding a local repeats none. Only
// the nil before the first assignment can have 0.
void Analyzer::number(Family& family) {
  for (const Variable& variable : family.variables) {
    if (variable.name->index >= numbers_.size()) numbers_.resize(2 * std::size_t{variable.name->index} + 1);
    numbers_[variable.name->index] = 0;
  }
  for (Graph& graph : family.graphs) {
    const auto give_number = [&](Index index) {
      if (index == kNone) return;
      Definition& definition = graph.definitions[index];
      Index& next = numbers_[family.variables[definition.variable].name->index];
      if (next == 0 && definition.kind != Definition::Kind::initial) ++next;
      definition.number = next++;
    };
    for (const Block& block : graph.blocks) {
      for (const Index head : block.heads.of(graph.heads)) give_number(head);
      for (const Step& step : block.steps.of(graph.steps)) {
        if (is_access(step.op)) give_number(graph.accesses[step.b].defined);
      }
    }
  }
}

Family Analyzer::analyze(NODE* root) {
  Family family;
  build_graphs(family, root);
  find_sharing(family);
  std::vector<Index> outside(family.graphs.size() > 1 ? family.variables.size() : 0);
  for (Index index = 0; index < size_of(family.graphs); ++index) {
    find_dominators(family.graphs[index]);
    build_ssa(family, index);
    if (index > 0) link_outer_definitions(family, index, outside);
    propagate_constants(family, index, survey_.frozen_strings);
  }
  number(family);
  return family;
}

void Analyzer::each_family(const std::function<void(const Family&, const std::string& name)>& visit) {
  for (std::vector<std::pair<NODE*, Surroundings>> pending(1); !pending.empty();) {
    auto [root, surroundings] = std::move(pending.back());
    pending.pop_back();
    const Family family = analyze(root);
    visit(family, enter_scope(root, surroundings));
    std::vector<NODE*> nested;
    for (const Graph& graph : family.graphs)
      nested.insert(nested.end(), graph.nested.begin(), graph.nested.end());
    std::sort(nested.begin(), nested.end(),
              [](const NODE* left, const NODE* right) { return left->range.begin > right->range.begin; });
    for (NODE* const node : nested) pending.emplace_back(node, surroundings);
  }
}

}  // namespace rubynode::internal::flow
