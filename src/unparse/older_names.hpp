#pragma once

#include <vector>

#include "tree/views.hpp"

// For the parts of src/code and src/flow that do not read the tree through views yet.
namespace rubynode::internal {

inline bool is_implicit_match(const NODE& match) { return RegexpMatch(match).is_implicit(); }
inline bool is_undef_list(const NODE& block) { return Undef::matches(&block); }
inline NODE* assigned_value(const NODE& assignment) { return Assignment(assignment).value(); }
inline NODE* compound_operation(const NODE& assignment) {
  return Assignment(assignment).operator_name() ? Assignment(assignment).stored_value() : nullptr;
}

struct MethodParts {
  explicit MethodParts(const NODE* scope)
      : parameters(Parameters::of_method(scope).node()), body(MethodScope(scope).body()) {
    Parameters::of_method(scope).each([this](const Parameter& item) {
      if (item.kind == Parameter::Kind::block && !is(parameters, NODE_PARAMS)) block_parameter = item.node;
    });
  }

  NODE* parameters;
  NODE* block_parameter = nullptr;
  NODE* body;
};

inline std::vector<Symbol> required_parameters(const NODE& scope, const NODE& /*args*/) {
  std::vector<Symbol> names;
  Parameters::of_method(&scope).each([&](const Parameter& item) {
    if (item.kind == Parameter::Kind::positional && !item.node) names.push_back(item.name);
  });
  return names;
}

inline Symbol rest_parameter(const NODE& scope, const NODE& /*args*/) {
  Symbol name = nullptr;
  Parameters::of_method(&scope).each([&](const Parameter& item) {
    if (item.kind == Parameter::Kind::rest) name = item.name;
  });
  return name;
}

}  // namespace rubynode::internal
