#include "flow/planner.hpp"

#include <algorithm>

namespace rubynode::internal::flow {
namespace {

// Whether the node only arranges the values inside it.
bool is_arrangement(const NODE& node) {
  switch (node.type) {
    case NODE_ARRAY:
    case NODE_ZARRAY:
    case NODE_SPLAT:
    case NODE_ARGSCAT:
    case NODE_ARGSPUSH:
    case NODE_KWARGS:
    case NODE_SVALUE:
    case NODE_TO_ARY:
    case NODE_EVSTR:
    case NODE_FORWARD_ARGS: return true;
    default: return false;
  }
}

Access::Kind access_kind(Op op) {
  switch (op) {
    case Op::read: return Access::Kind::read;
    case Op::write: return Access::Kind::write;
    case Op::default_value: return Access::Kind::default_value;
    default: return Access::Kind::parameter;
  }
}

}  // namespace

void Planner::build(Graph& graph) {
  graph_ = &graph;
  tasks_.clear();
  registers_.clear();
  lists_.clear();
  underscored_.clear();
  assembler_.begin(graph);
  scope(graph.node);
  run();
  assembler_.finish();
}

void Planner::run() {
  for (std::size_t older = 0; !tasks_.empty();) {
    std::reverse(tasks_.begin() + static_cast<std::ptrdiff_t>(older), tasks_.end());
    const Task task = tasks_.back();
    tasks_.pop_back();
    older = tasks_.size();
    perform(task);
  }
}

void Planner::perform(const Task& task) {
  switch (task.kind) {
    case Task::Kind::evaluate: return expression(task.node, task.result);
    case Task::Kind::condition: return branch_on(task.node, task.a, task.b);
    case Task::Kind::pattern: return match(task.node, task.a, task.b);
    case Task::Kind::landmark: return graph_->landmarks.push_back({task.node, size_of(graph_->steps)});
    case Task::Kind::step:
    case Task::Kind::next_write: return perform_step(task);
    case Task::Kind::branch: return perform_branch(task.a, task.b);
    case Task::Kind::start: return assembler_.start(task.a);
    case Task::Kind::go: return assembler_.go(task.a);
    case Task::Kind::jump: return assembler_.jump(static_cast<Exit>(task.a));
    case Task::Kind::raise: return assembler_.raise();
    case Task::Kind::resume: return assembler_.resume(task.a, task.b);
  }
}

void Planner::perform_step(const Task& task) {
  const auto held_in = [this](Register source) { return source == kNone ? kNone : registers_[source]; };
  const Index a = held_in(task.a);
  const Index b = held_in(task.b);
  if (task.op == Op::write && task.kind == Task::Kind::step) assembler_.separate_states();
  const Index index = assembler_.emit(task.op, task.node, a, b);

  // One target of several only notes its value, which the whole assignment shows.
  const bool shows_a = task.op != Op::write || task.b == kNone;
  if (a != kNone && shows_a) assembler_.consume(a, task.op == Op::part);
  if (b != kNone && shows_a) assembler_.consume(b, false);
  for (const Register operand : task.operands.of(lists_)) {
    assembler_.consume(registers_[operand], is_merge(task.op));
  }

  if (is_merge(task.op)) {
    graph_->steps[index].a = size_of(graph_->choices);
    for (const Register operand : task.operands.of(lists_)) graph_->choices.push_back(registers_[operand]);
    graph_->steps[index].b = size_of(graph_->choices);
  }
  if (is_access(task.op)) access(access_kind(task.op), task.node, task.node->u1.symbol(), index);

  if (task.result == kNone) return assembler_.discard();
  registers_[task.result] = index;
}

// `while true` has no way out, and `if false` no way in.
void Planner::perform_branch(Label yes, Label no) {
  const Step& test = graph_->steps.back();
  const Step* const tested = test.op == Op::is_true ? &graph_->steps[test.a] : nullptr;
  if (tested && tested->op == Op::literal && tested->node->type != NODE_SELF) {
    (tested->node->type == NODE_NIL || tested->node->type == NODE_FALSE ? yes : no) = kNone;
  }
  assembler_.branch(yes, no);
}

void Planner::access(Access::Kind kind, NODE* node, Symbol name, Index step) {
  graph_->steps[step].b = size_of(graph_->accesses);
  graph_->accesses.push_back({node, name, step, kind});
}

void Planner::plan(const Task& task) { tasks_.push_back(task); }

Planner::Register Planner::fresh() {
  registers_.push_back(kNone);
  return size_of(registers_) - 1;
}

void Planner::evaluate(NODE* node, Register result) {
  plan({.kind = Task::Kind::evaluate, .node = node, .result = result});
}

Planner::Register Planner::value(NODE* node) {
  const Register result = fresh();
  evaluate(node, result);
  return result;
}

void Planner::statement(NODE* node, Register result) {
  if (!is(node, NODE_BLOCK)) landmark(node);
  evaluate(node, result);
}

void Planner::landmark(NODE* node) {
  if (!node || node->has(Mark::synthetic) || assembler_.context().doubtful) return;
  plan({.kind = Task::Kind::landmark, .node = node});
}

void Planner::condition(NODE* node, Label yes, Label no) {
  plan({.kind = Task::Kind::condition, .node = node, .a = yes, .b = no});
}

Planner::Register Planner::step(Op op, NODE* node, Register result, Register a, Register b) {
  plan({Task::Kind::step, op, node, a, b, result});
  return result;
}

Planner::Register Planner::step_on(Index first, Op op, NODE* node, Register result) {
  step(op, node, result);
  tasks_.back().operands = {first, size_of(lists_)};
  return result;
}

void Planner::test(Op op, NODE* node, Label yes, Label no, Register a, Register b) {
  step(op, node, kNone, a, b);
  plan({.kind = Task::Kind::branch, .a = yes, .b = no});
}

void Planner::require(Op op, NODE* node, Label otherwise, Register a, Register b) {
  const Label passed = label();
  test(op, node, passed, otherwise, a, b);
  start(passed);
}

void Planner::start(Label label) { plan({.kind = Task::Kind::start, .a = label}); }
void Planner::go(Label label) { plan({.kind = Task::Kind::go, .a = label}); }

Planner::Register Planner::list(Register operand) {
  lists_.push_back(operand);
  return operand;
}

void Planner::operands(Slot slot) {
  if (!slot.node()) return;
  for (pending_.push_back(slot.node()); !pending_.empty();) {
    NODE* const node = pending_.back();
    pending_.pop_back();
    if (is_arrangement(*node)) {
      for (const Slot part : {node->u3, node->u2, node->u1}) {
        if (part.node()) pending_.push_back(part.node());
      }
    } else if (node->type != NODE_LIT && node->type != NODE_STR) {
      list(value(node));
    }
  }
}

}  // namespace rubynode::internal::flow
