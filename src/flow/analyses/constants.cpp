// Conditional constant propagation: only edges that can be taken, and the values that they carry, count.

#include <algorithm>

#include "flow/analyses/analyses.hpp"
#include "tree/views/calls.hpp"
#include "tree/views/literals.hpp"

namespace rubynode::internal::flow {
namespace {

// A value can go round a loop once for each variable that passes it on. After this many rounds, every loop is
// assumed to change what it carries, which keeps the time linear.
constexpr int kMostRounds = 12;

constexpr Constant kVarying = {Constant::Kind::varying};
constexpr Constant kNil = {Constant::Kind::nil};

Constant truth(bool value) { return {value ? Constant::Kind::yes : Constant::Kind::no}; }

Constant meet(const Constant& left, const Constant& right) {
  if (left.kind == Constant::Kind::unset) return right;
  const Literal *const a = left.literal.literal(), *const b = right.literal.literal();
  const bool same = a && b ? *a == *b && a->negative == b->negative && a->encoding == b->encoding
                           : left.kind == right.kind && left.literal == right.literal;
  return same || right.kind == Constant::Kind::unset ? left : kVarying;
}

Constant integer(std::int64_t value) {
  if (value > Slot::kLargestInteger || value < -Slot::kLargestInteger) return kVarying;
  return {Constant::Kind::literal, Slot::of_integer(value)};
}

// Operands have at most 61 bits, so only a product can overflow.
Constant fold_integers(Symbol name, std::int64_t a, std::int64_t b) {
  if (name == names::plus) return integer(a + b);
  if (name == names::minus) return integer(a - b);
  if (std::int64_t product = 0; name == names::times && !__builtin_mul_overflow(a, b, &product))
    return integer(product);
  if ((name == names::divide || name == names::modulo) && b != 0) {
    // Ruby rounds down, and C++ towards zero.
    const std::int64_t quotient = a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
    return integer(name == names::divide ? quotient : a - quotient * b);
  }
  if (name == names::bit_and) return integer(a & b);
  if (name == names::bit_or) return integer(a | b);
  if (name == names::bit_xor) return integer(a ^ b);
  if (name == names::less) return truth(a < b);
  if (name == names::less_equal) return truth(a <= b);
  if (name == names::greater) return truth(a > b);
  if (name == names::greater_equal) return truth(a >= b);
  if (name == names::equal) return truth(a == b);
  return name == names::not_equal ? truth(a != b) : kVarying;
}

class ConstantPropagation {
 public:
  ConstantPropagation(ScopeGraphs& scope, Index index, bool frozen_strings)
      : scope_(scope),
        graph_(scope.graphs[index]),
        frozen_strings_(frozen_strings),
        values_(graph_.instructions.size()) {}

  void run() {
    const bool loops =
        std::ranges::any_of(graph_.edges, [](const Edge& edge) { return edge.to <= edge.from; });
    graph_.blocks[0].reached = true;
    for (int round = 0; round == 0 || (loops && std::exchange(changed_, false)); ++round) {
      for (Index block = 0; block < size_of(graph_.blocks); ++block) {
        if (!graph_.blocks[block].reached) continue;
        visit_head(block, round >= kMostRounds);
        visit_body(graph_.blocks[block]);
      }
    }
  }

 private:
  void update(Constant& known, const Constant& found) {
    const Constant both = meet(known, found);
    changed_ |= std::exchange(known, both).kind != both.kind;
  }

  void visit_head(Index index, bool give_up) {
    const BasicBlock& block = graph_.blocks[index];
    if (block.head_definitions.size() == 0) return;
    bool begins_loop = false;
    taken_before_.assign(1, 0);
    for (const Index edge : block.incoming.of(graph_.incoming)) {
      taken_before_.push_back(taken_before_.back() + (graph_.edges[edge].taken ? 1 : 0));
      begins_loop = begins_loop || graph_.edges[edge].from >= index;
    }
    for (const Index head : block.head_definitions.of(graph_.head_definitions)) {
      Definition& definition = graph_.definitions[head];
      if (definition.kind != Definition::Kind::phi || (give_up && begins_loop))
        update(definition.constant, at_entry(definition));
      for (const auto& [operand, edges] : definition.operands.of(graph_.operands)) {
        if (taken_before_[edges.end] > taken_before_[edges.begin])
          update(definition.constant, graph_.definitions[operand].constant);
      }
    }
  }

  [[nodiscard]] Constant at_entry(const Definition& definition) const {
    const Variable& variable = scope_.variables[definition.variable];
    if (definition.kind == Definition::Kind::initial)
      return variable.open || variable.may_be_given ? kVarying : kNil;
    if (definition.origin == kNone) return kVarying;
    const Constant& outside = scope_.graphs[graph_.parent].definitions[definition.origin].constant;
    return outside.known() ? outside : kVarying;
  }

  void visit_body(const BasicBlock& block) {
    Constant outcome = kVarying;
    for (Index index = block.instructions.begin; index < block.instructions.end; ++index) {
      update(values_[index], value_of(graph_.instructions[index]));
      if (is_test(graph_.instructions[index].opcode)) outcome = values_[index];
    }
    for (Edge& edge : block.edges.of(graph_.edges)) {
      const bool ruled_out =
          outcome.known() && edge.kind == (outcome.truthy() ? EdgeKind::no : EdgeKind::yes);
      if (!edge.taken && !ruled_out) changed_ = edge.taken = graph_.blocks[edge.to].reached = true;
    }
  }

  // An operand that has not run belongs to a part of `defined?`, or to a body that `ensure` guards.
  [[nodiscard]] Constant operand(Index index) const {
    return index != kNone && values_[index].known() ? values_[index] : kVarying;
  }

  Constant value_of(const Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    if (is_merge(opcode)) return merge(instruction);
    if (opcode == Opcode::literal) return literal(instruction.node);
    if (opcode == Opcode::nil) return kNil;
    if (opcode == Opcode::no || opcode == Opcode::yes) return truth(opcode == Opcode::yes);
    const Constant first = operand(instruction.a);
    if (is_access(opcode)) {
      const LocalAccess& access = graph_.accesses[instruction.access()];
      if (access.defined == kNone) return graph_.definitions[access.used].constant;
      update(graph_.definitions[access.defined].constant, first);
      return first;
    }
    if (!first.known() || opcode == Opcode::is_true) return first;
    if (opcode == Opcode::is_nil) return truth(first.kind == Constant::Kind::nil);
    return opcode == Opcode::operation ? fold(instruction, first) : kVarying;
  }

  // A string that is not frozen can change while the variable stays the same.
  [[nodiscard]] Constant literal(const NODE* node) const {
    if (node->type == NODE_NIL) return kNil;
    if (is_any<NODE_TRUE, NODE_FALSE>(node)) return truth(node->type == NODE_TRUE);
    const bool frozen =
        node->type == NODE_STR && frozen_strings_ && !node->has(Mark::keyword) && !node->has(Mark::heredoc);
    return node->type == NODE_LIT || frozen ? Constant{Constant::Kind::literal, LiteralValue(node).value()}
                                            : kVarying;
  }

  [[nodiscard]] Constant fold(const Instruction& operation, const Constant& left) const {
    if (operation.node->type == NODE_NOT) return truth(!left.truthy());
    const Symbol name = Call(operation.node).name();
    const auto a = left.literal.integer(), b = operand(operation.b).literal.integer();
    if (a && b) return fold_integers(name, *a, *b);
    return a && operation.b == kNone && name == names::unary_minus ? integer(-*a) : kVarying;
  }

  [[nodiscard]] Constant merge(const Instruction& instruction) const {
    Constant merged;
    const std::span choices = instruction.choices().of(graph_.choices);
    for (const Index& choice : choices) {
      const Constant& value = values_[choice];
      const bool goes_on = instruction.opcode != Opcode::merge && &choice != &choices.back() &&
                           value.known() && value.truthy() == (instruction.opcode == Opcode::merge_and);
      if (!goes_on && graph_.instructions[choice].opcode != Opcode::jump) merged = meet(merged, value);
    }
    return merged;
  }

  const ScopeGraphs& scope_;
  Graph& graph_;
  bool frozen_strings_;
  std::vector<Constant> values_;  // by instruction
  std::vector<Index>
      taken_before_;  // for each incoming edge of the current block, how many before it can be taken
  bool changed_ = false;
};

}  // namespace

void propagate_constants(ScopeGraphs& scope, Index graph, bool frozen_strings) {
  ConstantPropagation(scope, graph, frozen_strings).run();
}

}  // namespace rubynode::internal::flow
