#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <unordered_map>
#include <vector>

#include "builder/builder.hpp"
#include "builder/templates/rule_template.hpp"
#include "builder/templates/user_code.hpp"
#include "tree/views.hpp"

namespace rubynode::internal {

// One use of a template. It follows the template's tree and builds the same again, through the Builder
// wherever a shape depends on a part or on the scope. So the result is the tree that its text would give.
//
// A `model` is a node of the template. The recursion is only on those, and their number is limited.
class Expansion {
 public:
  Expansion(Builder& build, const RuleTemplate& code, std::initializer_list<TemplateValue> values,
            Range range)
      : build_(build), template_(code), user_(build, code, values, range), range_(range) {}

  NODE* result();

 private:
  // expansion.cpp

  NODE* expand(const NODE* model);
  NODE* copy(const NODE& model);
  Slot slot(Slot model);
  NODE* control(const NODE& model);
  NODE* pattern(const NODE* model);
  NODE* body(const NODE* model, bool may_have_clauses = false);
  void add_statements(std::vector<NODE*>& statements, std::size_t value, bool may_have_clauses);
  NODE* expression(std::size_t value);
  // What the template makes has no text but that of the whole rule.
  NODE* own(NODE* node) const;
  NODE* make(NodeType type, Slot u1 = {}, Slot u2 = {}, Slot u3 = {});
  NODE* misfit(std::size_t value, std::string_view wanted);

  // expansion_calls.cpp

  NODE* call(const NODE& model);
  NODE* call_with_more_arguments(std::size_t value, const NODE* more);
  NODE* block_argument(const NODE& model);
  NODE* with_block(NODE* call, NODE* block);
  Arguments arguments(const NODE* model);
  NODE* add_arguments(std::vector<Argument>& items, const NODE* model);
  NODE* argument_list(const std::vector<Argument>& items);
  NODE* array(const NODE& model);
  NODE* cells(const NODE& model);
  [[nodiscard]] std::optional<std::size_t> list_read_by(const NODE* model) const;

  // expansion_names.cpp

  Word name(Symbol model);
  Word local_name(Symbol model);
  NODE* variable(Word word);
  NODE* assignment(const NODE& model);
  NODE* target(std::size_t value, bool is_read_too);
  NODE* variable_target(Word word);
  NODE* block(const NODE& model);
  NODE* method(const NODE& model);
  NODE* class_body(const NODE& model);
  NODE* scope_body(const NODE& scope, const NODE* model);
  void declare_own_locals(const RuleTemplate::Scope& scope);
  NODE* parameters(const Parameters& models, Marks marks);
  NODE* parameter(const Parameter& model);
  void add_user_parameters(std::size_t value, List& list, List& block_locals);
  NODE* declared(NODE* parameter);

  Builder& build_;
  const RuleTemplate& template_;
  UserCode user_;
  const Range range_;
  std::unordered_map<Symbol, Symbol> fresh_names_;
  // The parameters that the user wrote, whose defaults are settled once all are declared.
  std::vector<NODE*> user_parameters_;
  bool is_in_pattern_ = false;
};

}  // namespace rubynode::internal
