#include <algorithm>

#include "flow/queries.hpp"

namespace rubynode::internal::flow {
namespace {

struct Usage {
  bool read = false;
  // Its owner reads it after a block that sets it was made.
  bool read_while_shared = false;
  // Nothing is reported of it.
  bool excused = false;
  // Offsets in the text.
  std::uint32_t first_read = kNone;
  std::uint32_t first_write = kNone;
  std::uint32_t second_write = kNone;

  // In `x = nil; p x if (x = f)`, only the first assignment makes the read a local.
  [[nodiscard]] bool is_declaration(const Access& write) const {
    return write.node->range.begin == first_write && first_read < second_write && second_write != kNone;
  }
};

// `x = x = 1` is the customary way to say that a local is meant to be unused.
bool assigns_itself(const Graph& graph, const Access& write) {
  const Index value = graph.steps[write.step].a;
  return value != kNone && is_access(graph.steps[value].op) &&
         write.node->u2.node() == graph.steps[value].node &&
         graph.accesses[graph.steps[value].b].variable == write.variable;
}

std::vector<Usage> usage_of_variables(const Family& family) {
  std::vector<Usage> usages(family.variables.size());
  for (const Graph& graph : family.graphs) {
    for (const Access& access : graph.accesses) {
      const Variable& variable = family.variables[access.variable];
      Usage& usage = usages[access.variable];
      const std::uint32_t offset = access.node->range.begin;
      if (access.reads()) {
        usage.read = true;
        if (access.kind == Access::Kind::read) usage.first_read = std::min(usage.first_read, offset);
        usage.read_while_shared |=
            &family.graphs[variable.graph] == &graph && access.step >= variable.written_from;
        // The unreachable read is the finding.
        usage.excused |= !graph.block_of(access.step).connected;
      } else {
        usage.excused |= (variable.open && !variable.set_again) || variable.name->text.starts_with('_') ||
                         assigns_itself(graph, access);
        usage.second_write = std::min(usage.second_write, std::max(usage.first_write, offset));
        usage.first_write = std::min(usage.first_write, offset);
      }
    }
  }
  return usages;
}

bool may_be_read(const Family& family, Index index, const Access& write, const Usage& usage) {
  const Variable& variable = family.variables[write.variable];
  if (!usage.read) return false;
  if (variable.open) return true;
  if (write.defined == kNone || family.graphs[index].definitions[write.defined].used) return true;
  if (variable.graph == index) return write.step >= variable.read_from;
  return variable.read_from != kNone || variable.written_from == kNone || usage.read_while_shared;
}

void add_unused(const Family& family, Index index, const std::vector<Usage>& usages,
                std::vector<Finding>& findings) {
  const Graph& graph = family.graphs[index];
  for (const Access& access : graph.accesses) {
    const Usage& usage = usages[access.variable];
    if (access.kind != Access::Kind::write || usage.excused) continue;
    if (usage.is_declaration(access) || may_be_read(family, index, access, usage)) continue;
    findings.push_back({usage.read ? Finding::Kind::unused_value : Finding::Kind::unused_variable,
                        access.node->range, access.name});
  }
}

// Only the first of several in a row.
void add_unreachable(const Graph& graph, std::vector<Finding>& findings) {
  bool previous_reached = true;
  for (const auto& [node, step] : graph.landmarks) {
    const bool reached = step == size_of(graph.steps) || graph.block_of(step).reached;
    if (previous_reached && !reached) findings.push_back({Finding::Kind::unreachable, node->range, nullptr});
    previous_reached = reached;
  }
}

}  // namespace

void add_findings(const Family& family, std::vector<Finding>& findings) {
  const std::vector<Usage> usages = usage_of_variables(family);
  for (Index index = 0; index < size_of(family.graphs); ++index) {
    add_unused(family, index, usages, findings);
    add_unreachable(family.graphs[index], findings);
  }
}

}  // namespace rubynode::internal::flow
