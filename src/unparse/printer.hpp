#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.hpp"
#include "tree/document.hpp"
#include "unparse/forms.hpp"
#include "unparse/layout.hpp"
#include "unparse/precedence.hpp"
#include "unparse/quoting.hpp"
#include "unparse/visible_locals.hpp"

namespace rubynode::internal {

// Chooses expressions that the printer leaves out, so that their original text can take their place.
class Originals {
 public:
  virtual ~Originals() = default;

  // Asked of every node that stands where an expression can.
  virtual bool keeps(NODE* node, Place place) = 0;
  // The text of a kept node belongs in the next of the printer's `holes`.
  virtual void insert(NODE* node) = 0;
  // If so, the printer adds no line, writes no command, and gives kept nodes the parentheses that they need.
  [[nodiscard]] virtual bool keeps_lines() const { return true; }
};

// Prints one program or one node.
//
// The methods read as if they recursed, but only `visit` may lead to a child, and only `visit`, `text` and
// `cue` may have an effect. Past a fixed depth `visit` puts the child off, and with it all that its callers
// still ask for; `run` takes that up again with an empty stack.
class Printer {
 public:
  explicit Printer(const Document& document, Originals* originals = nullptr);

  // With its magic comments, BEGIN blocks and `__END__` section.
  std::string print_program();
  std::string print(NODE* node, Place place);
  // The offsets in that text where kept nodes belong.
  [[nodiscard]] const std::vector<std::size_t>& holes() const { return layout_.holes(); }

 private:
  using Method = void (Printer::*)(NODE*, Place);

  // A visit, or else a text, or else a cue.
  struct Step {
    Method method = nullptr;
    NODE* node = nullptr;
    std::string_view text = {};
    Place place = {};
    Cue cue = Cue::line;
  };

  // printer.cpp

  void run(Method method, NODE* node, Place place);
  void visit(Method method, NODE* node, Place place = kArgument);
  void put_off(std::string_view text);

  void text(const char* word) { text(std::string_view(word)); }
  void text(std::string_view text) { later_.empty() ? layout_.text(text) : put_off(text); }
  void text(Symbol name) { text(name->text); }
  void text(Slot name) { text(name.symbol()); }
  void cue(Cue cue) { later_.empty() ? layout_.cue(cue) : later_.push_back({.cue = cue}); }
  void expression(NODE* node, Place place) { visit(&Printer::placed_expression, node, place); }

  void placed_expression(NODE* node, Place place);
  void kept_expression(NODE* node, Place place);
  void dispatch(NODE* node, Place place);
  void open_brackets(std::string_view bracket, Cue inside = Cue::gap);
  void close_brackets(std::string_view bracket, Cue inside = Cue::gap);
  // A group without brackets, whose later lines are indented.
  void open_continuation();
  void close_continuation();

  void local_variable(NODE* node);
  void declare(NODE* variable, Place /*unused*/);
  void open_block_scope(NODE* /*unused*/, Place /*unused*/);
  void open_body_scope(NODE* scope, Place /*unused*/);
  void close_scope(NODE* /*unused*/, Place /*unused*/);

  // statements.cpp

  void program(NODE* root, Place /*unused*/);
  void file_comments();
  void comments_before(NODE* statement, Place /*unused*/);
  void comments_inside(NODE* body_owner, Place /*unused*/);
  void positional_comments(std::uint32_t offset, bool line_is_empty);
  void statement(NODE* node, const NODE* previous, Cue between, Place place = kStatement);
  void statements(NODE* body, Cue between, Place place = kStatement);
  void indented(NODE* body, Place place = kStatement);
  void body_with_clauses(NODE* body);
  void end_keyword();
  void braced(NODE* body);
  void begin_block(NODE* scope);
  void parenthesized(NODE* body);

  // control.cpp

  void conditional(NODE* node, Place place);
  void ternary(NODE* node, Place place);
  void modifier(NODE* body, std::string_view word, NODE* condition, Place place);
  void loop(NODE* node, Place place);
  void for_loop(NODE* node);
  void case_expression(NODE* subject, NODE* clause, Place place);
  void when_values(NODE* values, Place place);
  void else_clause(NODE* body);
  void jump(std::string_view word, NODE* value, Place place);
  void values_after_keyword(const ArgumentList& values, Place place);
  void rescue_expression(NODE* node, Place place);
  void rescue_clause(NODE* clause);

  // operators.cpp

  void binary(NODE* left, Symbol name, NODE* right, Place place);
  void unary(NODE* node, Place place);
  void logical_chain(NODE* node, Place place);
  void negation(NODE* node, Place place);
  void defined(NODE* node, Place place);
  void range(NODE* node, Place place);
  void regexp_match(NODE* node, Place place);

  // assignments.cpp

  void assignment(NODE* node, Place place);
  void assigned(NODE* value, Place place);
  void multiple_assignment(NODE* node, Place place);
  void target(NODE* node, Place place);
  void targets(NODE* masgn, bool comma_after_one);
  void nested_parameter(NODE* node, Place place);
  void attribute_target(NODE* node, const ArgumentList& index, Place place);
  void constant_path(NODE* node, Place place);

  // calls.cpp

  void call(NODE* node, Place place);
  void callee(const Call& call, Place place);
  [[nodiscard]] bool is_named_as_variable(const Call& call) const;
  [[nodiscard]] bool is_command(const Call& call, Place place) const;
  void bracketed_arguments(std::string_view brackets, const ArgumentList& arguments, NODE* block_pass);
  void command_arguments(const ArgumentList& arguments, NODE* block_pass, Place place);
  void argument(Argument argument, Place place);
  void block_argument(NODE* block_pass, Place place);
  void block(NODE* node, bool do_block);
  void lambda(NODE* node);

  // collections.cpp

  void comma(Cue after);
  void array(NODE* node);
  void bare_list(NODE* list, Place place);
  void hash(NODE* node);
  void pairs(NODE* list, Place place);

  // definitions.cpp

  void method(NODE* node, Place place);
  void method_parameters(const NODE* scope, const MethodParts& parts);
  void block_parameters(NODE* var, Place place);
  void parameter_list(NODE* params, Place place);
  void parameter(NODE* node, Place place);
  void class_definition(NODE* node);
  void method_name(NODE* name);
  void undef(NODE* node);

  // literals.cpp

  void literal(NODE* node);
  void number(NODE* node);
  void symbol(NODE* node);
  void label(NODE* node);
  void symbol_name(NODE* node, bool plain);
  void string(NODE* node);
  void regexp(NODE* node);
  bool heredoc(NODE* node);
  bool word_list(NODE* node);
  void quoted(NODE* node, std::string_view prefix, Quoting quoting);
  void contents(NODE* node, Quoting quoting, bool indented_lines = false);
  void interpolation(NODE* node, const NODE* following);
  [[nodiscard]] bool can_be_raw(const NODE& node) const;

  // patterns.cpp

  void pattern_match(NODE* node, Place place);
  void top_pattern(NODE* node, Place place);
  void pattern(NODE* node, Place place);
  void pin(NODE* value);
  void bracketed_pattern(NODE* node);
  void pattern_elements(NODE* node, Place place);
  void pattern_pairs(NODE* node, Place place);

  const Document& document_;
  Encoding encoding_;
  Originals* originals_;
  // Otherwise the text and the locals around the printed node are unknown.
  bool whole_program_ = false;
  Layout layout_;
  VisibleLocals locals_;
  std::string scratch_;

  // The `shareable_constant_value` comments that are still to print, the next one last.
  std::vector<Range> positional_comments_;

  std::size_t depth_ = 0;
  // What has been put off since `run` last looked, in order.
  std::vector<Step> later_;
  Arena later_texts_;
};

}  // namespace rubynode::internal
