#include <algorithm>

#include "flow/analyses/analyses.hpp"
#include "tree/views/assignments.hpp"

namespace rubynode::internal::flow {
namespace {

struct Usage {
  bool read = false;
  bool read_while_shared = false;  // its owner reads it after a closure that sets it was made
  bool never_reported = false;
  // Offsets in the text.
  std::uint32_t first_read = kNone, first_write = kNone, second_write = kNone;

  // In `x = nil; p x if (x = f)`, only the first assignment makes the read a local.
  [[nodiscard]] bool is_declaration(const LocalAccess& write) const {
    return write.node->range.begin == first_write && first_read < second_write && second_write != kNone;
  }
};

// `x = x = 1` is the customary way to say that a local is meant to be unused.
bool assigns_itself(const Graph& graph, const LocalAccess& write) {
  const Index stored = graph.instructions[write.instruction].a;
  if (stored == kNone || !is_access(graph.instructions[stored].opcode)) return false;
  const LocalAccess& value = graph.accesses[graph.instructions[stored].access()];
  return value.variable == write.variable && is_local_write(write.node) &&
         Assignment(write.node).stored_value() == value.node;
}

std::vector<Usage> usage_of_variables(const ScopeGraphs& scope) {
  std::vector<Usage> usages;
  for (const Variable& variable : scope.variables) {
    const bool exempt = (variable.open && !variable.set_twice) || variable.name->text.starts_with('_');
    usages.push_back({variable.passed_in_bulk, variable.passed_in_bulk, exempt});
  }
  for (const Graph& graph : scope.graphs) {
    for (const LocalAccess& access : graph.accesses) {
      const Variable& variable = scope.variables[access.variable];
      Usage& usage = usages[access.variable];
      const std::uint32_t offset = access.node->range.begin;
      if (access.reads()) {
        usage.read = true;
        if (!access.is_implied_read()) usage.first_read = std::min(usage.first_read, offset);
        usage.read_while_shared |=
            &scope.graphs[variable.owner] == &graph && access.instruction >= variable.written_from;
        // A read in dead code is reported as dead code, which is enough.
        usage.never_reported |= !graph.block_of(access.instruction).connected;
      } else {
        usage.never_reported |= assigns_itself(graph, access);
        usage.second_write = std::min(usage.second_write, std::max(usage.first_write, offset));
        usage.first_write = std::min(usage.first_write, offset);
      }
    }
  }
  return usages;
}

bool may_be_read(const ScopeGraphs& scope, Index graph, const LocalAccess& write, const Usage& usage) {
  const Variable& variable = scope.variables[write.variable];
  if (!usage.read) return false;
  if (variable.open || write.defined == kNone || scope.graphs[graph].definitions[write.defined].used)
    return true;
  if (variable.owner == graph) return write.instruction >= variable.read_from;
  return variable.read_from != kNone || variable.written_from == kNone || usage.read_while_shared;
}

}  // namespace

void add_findings(const ScopeGraphs& scope, std::vector<Finding>& findings) {
  const std::vector<Usage> usages = usage_of_variables(scope);
  for (Index index = 0; index < size_of(scope.graphs); ++index) {
    const Graph& graph = scope.graphs[index];
    for (const LocalAccess& access : graph.accesses) {
      const Usage& usage = usages[access.variable];
      if (access.opcode != Opcode::write || usage.never_reported) continue;
      if (usage.is_declaration(access) || may_be_read(scope, index, access, usage)) continue;
      findings.push_back({usage.read ? Finding::Kind::unused_value : Finding::Kind::unused_variable,
                          access.node->range, access.name});
    }
    // Of several dead statements in a row, only the first is reported.
    bool previous_reached = true;
    for (const auto& [node, instruction] : graph.statements) {
      const bool reached = instruction == size_of(graph.instructions) || graph.block_of(instruction).reached;
      if (std::exchange(previous_reached, reached) && !reached)
        findings.push_back({Finding::Kind::unreachable, node->range, nullptr});
    }
  }
}

}  // namespace rubynode::internal::flow
