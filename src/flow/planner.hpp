#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "flow/assembler.hpp"
#include "flow/graph.hpp"
#include "flow/survey.hpp"
#include "tree/document.hpp"

namespace rubynode::internal::flow {

// Knows in which order Ruby runs the parts of each construct.
//
// The methods read as if they recursed, but each only lists tasks for one node. `run` then does them in
// order, and plans a child when its turn comes, so the depth of the tree costs no stack.
class Planner {
 public:
  Planner(const Document& document, Survey survey, Assumptions assumptions)
      : document_(document), survey_(survey), assumptions_(assumptions) {}

  // Fills in the blocks, steps and accesses, and what is nested.
  void build(Graph& graph);

 private:
  // Will hold the step that gives a value. As a result, kNone means that nothing wants the value.
  using Register = Index;

  struct Task {
    enum class Kind : std::uint8_t {
      evaluate,
      condition,
      pattern,
      landmark,
      step,
      // A `step` for an assignment that follows another with no chance of an exception between them.
      next_write,
      branch,
      start,
      go,
      jump,
      raise,
      resume,
    };

    Kind kind;
    Op op = Op::compute;
    NODE* node = nullptr;
    Index a = kNone;
    Index b = kNone;
    Register result = kNone;
    // In `lists_`: further operands of a step.
    Run operands = {};
  };

  // planner.cpp

  void run();
  void perform(const Task& task);
  void perform_step(const Task& task);
  void perform_branch(Label yes, Label no);
  void access(Access::Kind kind, NODE* node, Symbol name, Index step);

  void plan(const Task& task);
  Register fresh();
  Register fresh_if_wanted(Register result) { return result == kNone ? kNone : fresh(); }
  void evaluate(NODE* node, Register result);
  Register value(NODE* node);
  // Evaluates a statement or a branch, which is reported if it is never reached.
  void statement(NODE* node, Register result);
  void landmark(NODE* node);
  void condition(NODE* node, Label yes, Label no);
  Register step(Op op, NODE* node, Register result, Register a = kNone, Register b = kNone);
  // With the operands that were listed since `first`.
  Register step_on(Index first, Op op, NODE* node, Register result);
  void test(Op op, NODE* node, Label yes, Label no, Register a = kNone, Register b = kNone);
  // Goes on if the test passes.
  void require(Op op, NODE* node, Label otherwise, Register a = kNone, Register b = kNone);
  void start(Label label);
  void go(Label label);
  // Lists operands: the node, or the items if it is a list of any shape.
  void operands(Slot slot);
  Register list(Register operand);
  Label label() { return assembler_.label(); }

  // expressions.cpp

  void expression(NODE* node, Register result);
  void dispatch(NODE* node, Register result);
  void plain(NODE* node, Register result);
  void call(NODE* outermost, Register result);
  bool operation(NODE* node, Register result);
  void member_assignment(NODE* node, Register result);
  Register skip_if_nil(NODE* receiver, Label skip);
  void end_skip(NODE* node, Label skip, Op op, Register first, Register second, Register result);
  void defined(NODE* node, Register result);
  void definition(NODE* node, Register result);

  // control.cpp

  void branch_on(NODE* node, Label yes, Label no);
  void flip_flop(NODE* node, Label yes, Label no);
  void truth_value(NODE* node, Register result);
  void logical(NODE* node, Register result);
  void arm(NODE* body, Label done, Register result);
  void join(Index first, Label done, NODE* node, Register result);
  void conditional(NODE* node, Register result);
  void when_values(NODE* values, Register subject, Label body);
  void case_when(NODE* node, Register result);
  void case_in(NODE* node, Register result);
  Label loop_context(Label done, Label next, Label body);
  void while_loop(NODE* node, Register result);
  void for_loop(NODE* node, Register result);
  void jump(NODE* node, Exit exit, Register result);
  void rescue(NODE* node, Register result);
  void ensure(NODE* node, Register result);

  // bindings.cpp

  void scope(NODE* node);
  void method_parameters(NODE* scope);
  void parameters(NODE* list);
  void parameter(NODE* node, Symbol name);
  void default_value(NODE* parameter);
  void target_operands(NODE* targets);
  void assign_targets(NODE* targets, NODE* values, Index first_value);
  void multiple_assignment(NODE* node, Register result);
  void named_groups(NODE* node, Register result);
  void pattern(NODE* node, Register subject, Label otherwise);
  void match(NODE* node, Register subject, Label otherwise);
  void match_elements(NODE* node, Register subject, Label otherwise);
  void match_found(NODE* node, Register subject, Label otherwise);
  void match_part(NODE* node, Register whole, Label otherwise);

  const Document& document_;
  Survey survey_;
  Assumptions assumptions_;
  Assembler assembler_;
  Graph* graph_ = nullptr;
  // The next one last.
  std::vector<Task> tasks_;
  std::vector<Index> registers_;
  std::vector<Register> lists_;
  std::vector<NODE*> pending_;
  std::set<Symbol> underscored_;
};

inline bool is_local_target(const NODE* node) {
  return is(node, NODE_LASGN) || is(node, NODE_DASGN) || is(node, NODE_DASGN_CURR);
}

}  // namespace rubynode::internal::flow
