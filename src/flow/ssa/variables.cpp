#include "tree/views/variables.hpp"
#include "flow/ssa/passes.hpp"
#include "tree/views/calls.hpp"
#include "tree/walk.hpp"

namespace rubynode::internal::flow {
namespace {

bool is_implicit_parameter(const NODE* closure, Symbol name) {
  const NODE* const list = BlockLiteral(closure).parameters().node();
  if (is(list, NODE_ITPARAM)) return name == names::it;
  const std::string_view text = name->text;
  return is(list, NODE_NUMPARAMS) && text.size() == 2 && text[0] == '_' && '1' <= text[1] && text[1] <= '9';
}

}  // namespace

VariableResolver::Meaning& VariableResolver::meaning(Symbol name) {
  if (name->index >= meanings_.size()) meanings_.resize(2 * std::size_t{name->index} + 1);
  return meanings_[name->index];
}

void VariableResolver::finish() {
  visible_.clear();
  before_declaration_.clear();
  for (const Variable& variable : scope_->variables) meaning(variable.name) = {};
}

Variable& VariableResolver::declare(Index graph, Symbol name) {
  Index& bound = meaning(name).in_closure;
  if (bound == kNone || scope_->variables[bound].owner != graph) {
    scope_->variables.push_back({.name = name, .owner = graph, .shadows = bound});
    visible_.push_back(bound = size_of(scope_->variables) - 1);
  }
  return scope_->variables[bound];
}

Index VariableResolver::root_variable(Symbol name) {
  Index& bound = meaning(name).in_root;
  if (bound != kNone) return bound;
  scope_->variables.push_back({name, 0});
  return bound = size_of(scope_->variables) - 1;
}

Index VariableResolver::closure_variable(Index graph, const LocalAccess& access) {
  if (graph > 0 && is_implicit_parameter(scope_->graphs[graph].node, access.name)) {
    Variable& variable = declare(graph, access.name);
    variable.implicit = true;
    // `it = 1` starts another variable of the same name.
    variable.open = variable.open || !access.reads();
  }
  Index found = meaning(access.name).in_closure;
  while (found != kNone && before_declaration_.contains({access.node, found}))
    found = scope_->variables[found].shadows;
  // If nothing here declares it, then an END block did, or code that an edit has removed.
  if (found == kNone) scope_->variables[found = root_variable(access.name)].open = true;
  return found;
}

void VariableResolver::declare_locals(Index index) {
  const Graph& graph = scope_->graphs[index];
  bool shadows = false;
  for (const LocalAccess& access : graph.accesses) {
    if (access.opcode != Opcode::parameter && access.node->type != NODE_DASGN_CURR) continue;
    shadows |= declare(index, access.name).shadows != kNone;
  }
  BlockLiteral(graph.node).parameters().each([&](const Parameter& one) {
    if (one.kind == Parameter::Kind::block_local) shadows |= declare(index, one.name).shadows != kNone;
  });
  if (shadows) find_uses_before_declaration(index);
}

// In `|a = x, x|`, the default reads the `x` outside the closure.
void VariableResolver::find_uses_before_declaration(Index index) {
  std::set<Symbol> declared;
  BlockLiteral(scope_->graphs[index].node).parameters().each([&](const Parameter& one) {
    declared.insert(one.name);
    walk(one.node, [&](NODE& node) {
      if (!is_local_read(&node) && !is_local_write(&node)) return;
      const Symbol name = is_local_read(&node) ? VariableRead(node).name() : Target(&node).name();
      if (one.kind == Parameter::Kind::destructured) declared.insert(name);
      const Index bound = meaning(name).in_closure;
      if (node.type == NODE_DASGN_CURR || bound == kNone || declared.contains(name)) return;
      const Variable& variable = scope_->variables[bound];
      if (variable.owner == index && variable.shadows != kNone) before_declaration_.emplace(&node, bound);
    });
  });
}

void VariableResolver::resolve(Index index) {
  Graph& graph = scope_->graphs[index];
  // Graphs come depth first, so those after the parent have ended.
  for (; !visible_.empty() && scope_->variables[visible_.back()].owner > graph.parent; visible_.pop_back()) {
    const Variable& variable = scope_->variables[visible_.back()];
    meaning(variable.name).in_closure = variable.shadows;
  }
  // `END { }` has no locals of its own.
  if (index > 0 && !is(BlockLiteral(graph.node).call(), NODE_POSTEXE)) declare_locals(index);
  for (LocalAccess& access : graph.accesses) {
    const bool of_closure = index > 0 ? !is_any<NODE_LVAR, NODE_LASGN>(access.node)
                                      : is_any<NODE_DVAR, NODE_DASGN, NODE_DASGN_CURR>(access.node);
    access.variable = of_closure ? closure_variable(index, access) : root_variable(access.name);
  }
}

}  // namespace rubynode::internal::flow
