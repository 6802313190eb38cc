#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "flow/graph.hpp"

// What can be asked of a family once it has been analysed.
namespace rubynode::internal::flow {

// "x_2"
std::string ssa_name(const Family& family, const Definition& definition);

std::string_view name_of(Definition::Kind kind);
std::string_view name_of(EdgeKind kind);

// For each definition, the accesses that read it.
std::vector<std::vector<Index>> reads_of_definitions(const Graph& graph);

// For each definition, the phis and `shared` definitions that have it as an operand.
std::vector<std::vector<Index>> users_of_definitions(const Graph& graph);

// For each block, the variables whose values may still be read: where it begins, and where it ends.
struct Liveness {
  // Throws std::length_error if the sets outgrow the limit that docs/flow.md states.
  Liveness(const Family& family, Index index);

  std::vector<std::vector<Index>> in;
  std::vector<std::vector<Index>> out;
};

// A definition of any graph.
struct Site {
  Index graph;
  Index definition;

  friend bool operator==(Site, Site) = default;
};

// The assignments, parameters and initial nils whose value a definition may hold.
std::vector<Site> sources_of(const Family& family, Site site);

struct Finding {
  enum class Kind : std::uint8_t { unused_variable, unused_value, unreachable };

  Kind kind;
  Range range;
  // Null for unreachable code.
  Symbol name;
};

void add_findings(const Family& family, std::vector<Finding>& findings);

// Checks the dominators and the SSA form by other means than those that made them. Throws std::logic_error.
void verify(const Family& family);

}  // namespace rubynode::internal::flow
