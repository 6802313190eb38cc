#include "flow/passes.hpp"
#include "tree/walk.hpp"

namespace rubynode::internal::flow {
namespace {

// `END { }` has no locals of its own.
bool has_own_locals(const Graph& graph) {
  return graph.parent != kNone && !is(graph.node->u3.node(), NODE_POSTEXE);
}

bool is_implicit_parameter(const NODE& block, Symbol name) {
  if (is(block.u1.node(), NODE_ITPARAM)) return name == names::it;
  const std::string_view text = name->text;
  return is(block.u1.node(), NODE_NUMPARAMS) && text.size() == 2 && text[0] == '_' && '1' <= text[1] &&
         text[1] <= '9';
}

}  // namespace

Resolver::Binding& Resolver::binding(Symbol name) {
  if (name->index >= bindings_.size()) bindings_.resize(2 * std::size_t{name->index} + 1);
  return bindings_[name->index];
}

// Graphs come depth first, so the ones that have ended are those after the parent.
void Resolver::leave_all_but(const Family& family, Index parent) {
  for (; !visible_.empty() && family.variables[visible_.back()].graph > parent; visible_.pop_back()) {
    const Variable& variable = family.variables[visible_.back()];
    binding(variable.name).of_block = variable.hidden;
  }
}

void Resolver::clear(const Family& family) {
  visible_.clear();
  too_early_.clear();
  for (const Variable& variable : family.variables) binding(variable.name) = {};
}

Variable& Resolver::declare(Family& family, Index graph, Symbol name) {
  Index& bound = binding(name).of_block;
  if (bound == kNone || family.variables[bound].graph != graph) {
    family.variables.push_back({.name = name, .graph = graph, .hidden = bound});
    bound = size_of(family.variables) - 1;
    visible_.push_back(bound);
  }
  return family.variables[bound];
}

Index Resolver::of_root(Family& family, Symbol name) {
  Index& bound = binding(name).of_root;
  if (bound == kNone) {
    bound = size_of(family.variables);
    family.variables.push_back({name, 0});
  }
  return bound;
}

Index Resolver::in_block(Family& family, Index graph, const Access& access) {
  if (graph > 0 && is_implicit_parameter(*family.graphs[graph].node, access.name)) {
    Variable& variable = declare(family, graph, access.name);
    variable.implicit = true;
    // `it = 1` starts another variable of the same name.
    variable.open = variable.open || !access.reads();
  }
  Index found = binding(access.name).of_block;
  while (found != kNone && too_early_.contains({access.node, found})) found = family.variables[found].hidden;
  if (found != kNone) return found;
  // Nothing here declares it: an END block did, or code that an edit has left behind.
  found = of_root(family, access.name);
  family.variables[found].open = true;
  return found;
}

void Resolver::declare_locals(Family& family, Index index) {
  const Graph& graph = family.graphs[index];
  bool hides = false;
  for (const Access& access : graph.accesses) {
    if (access.kind != Access::Kind::parameter && access.node->type != NODE_DASGN_CURR) continue;
    hides = declare(family, index, access.name).hidden != kNone || hides;
  }
  const NODE* const params = graph.node->u1.node();
  if (!is(params, NODE_PARAMS)) return;
  for (const NODE* const local : Items(params->u2.node())) {
    hides = declare(family, index, local->u1.symbol()).hidden != kNone || hides;
  }
  if (hides) find_early_uses(family, index);
}

// In `|a = x, x|`, the default reads the `x` outside the block.
void Resolver::find_early_uses(const Family& family, Index index) {
  std::set<Symbol> declared;
  for (NODE* const item : Items(family.graphs[index].node->u1.node()->u1.node())) {
    declared.insert(item->u1.symbol());
    walk(item, [&](const NODE& node) {
      if (item->type == NODE_MASGN) declared.insert(node.u1.symbol());
      if ((node.type != NODE_DVAR && node.type != NODE_DASGN) || declared.contains(node.u1.symbol())) return;
      const Index bound = binding(node.u1.symbol()).of_block;
      if (bound == kNone) return;
      const Variable& variable = family.variables[bound];
      if (variable.graph == index && variable.hidden != kNone) too_early_.emplace(&node, bound);
    });
  }
}

void Resolver::resolve(Family& family, Index index) {
  Graph& graph = family.graphs[index];
  if (index > 0) leave_all_but(family, graph.parent);
  if (has_own_locals(graph)) declare_locals(family, index);
  for (Access& access : graph.accesses) {
    const NodeType type = access.node->type;
    const bool of_block = type == NODE_DVAR || type == NODE_DASGN || type == NODE_DASGN_CURR ||
                          (index > 0 && type != NODE_LVAR && type != NODE_LASGN);
    access.variable = of_block ? in_block(family, index, access) : of_root(family, access.name);
  }
}

}  // namespace rubynode::internal::flow
