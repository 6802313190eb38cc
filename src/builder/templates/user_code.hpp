#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "builder/builder.hpp"
#include "builder/templates/loose_ends.hpp"
#include "builder/templates/rule_template.hpp"

namespace rubynode::internal {

// The values of one use of a template: the code that the user wrote. The parser read it in the scope where
// the rule stands, and the template may put it in a scope of its own. Its names then get the meanings that
// they have there:
//
//   a name that the template makes a parameter     is that parameter, even if it was read as a call
//   a local that the code itself introduced        belongs to the innermost scope that has all its uses
//   any other local                                stays the same variable
class UserCode {
 public:
  UserCode(Builder& build, const RuleTemplate& code, std::initializer_list<TemplateValue> values,
           Range range);

  [[nodiscard]] const TemplateValue& operator[](std::size_t value) const { return values_[value]; }
  // Of a word, or of a node that is only a variable, a constant, a bare call or a symbol. Otherwise null.
  [[nodiscard]] Symbol name_of(std::size_t value) const;

  // The value's nodes: copies, if the template needs them again.
  Arguments take(std::size_t value);
  // Gives the names of such nodes their meanings in the scope that is open, and refuses what cannot go there.
  NODE* settle(NODE* code);

  // The template's scope has been opened, and has its parameters.
  void enter(const RuleTemplate::Scope& scope);
  void leave(const RuleTemplate::Scope& scope) { scope_ = scope.outer; }
  // From here on, a call of that name in the user's code is the local.
  void note_assigned(Symbol name) { assigned_.insert(name); }
  // Whether a loop of the template, in the open scope, takes `break` and `next`.
  bool is_in_loop = false;

 private:
  using Scope = RuleTemplate::Scope;

  struct Introduced {
    // Null until a use is met.
    const Scope* home = nullptr;
    bool is_assigned = false;
  };

  void close_parameter_scope();
  void find_homes();
  void note_uses(const RuleTemplate::Site& site);
  void note_use(Symbol name, const Scope* scope, bool is_assignment);
  void move_declarations(const std::vector<Scopes::Declared>& recent);
  [[nodiscard]] bool is_in_a_value(std::uint32_t offset) const;
  [[nodiscard]] bool is_parameter(Symbol name, const Scope* scope) const;
  void refuse_heredocs(NODE* code);
  NODE* copy_of(NODE* code);

  void settle(const LooseEnds::Use& use);
  void settle_call(const LooseEnds::Use& use);
  void make_local(const LooseEnds::Use& use, Scopes::Local local);
  void check_exit(const NODE& exit);
  void refuse(Range range, std::string_view what, std::string_view container);

  Builder& build_;
  Scopes& scopes_;
  const RuleTemplate& template_;
  std::vector<TemplateValue> values_;
  std::vector<std::size_t> sites_left_;
  std::vector<std::size_t> times_taken_;
  Range range_;

  const Scope* scope_;
  // If not, no name can change its meaning, and the code is not searched.
  bool may_rebind_ = false;
  // The rule has opened a block's scope for its parameters, so its author knows that the code is in a block.
  bool is_written_as_block_ = false;
  std::unordered_map<const Scope*, std::unordered_set<Symbol>> parameters_;
  // In the order of the source.
  std::vector<Symbol> introduced_names_;
  std::unordered_map<Symbol, Introduced> introduced_;
  std::unordered_set<Symbol> assigned_;
};

}  // namespace rubynode::internal
