// Conditional constant propagation: only edges that can be taken, and the values that they carry, count.

#include "flow/passes.hpp"

namespace rubynode::internal::flow {
namespace {

using Known = Constant::Kind;

// A value can go round a loop once for each variable that passes it on. After so many rounds all loops are
// taken to change what they carry, which keeps the time linear.
constexpr int kMostRounds = 12;

constexpr Constant kVarying = {Known::varying};

Constant truth(bool value) { return {value ? Known::yes : Known::no}; }

bool same(const Constant& left, const Constant& right) {
  if (left.kind != right.kind) return false;
  const Literal* const a = left.literal.literal();
  const Literal* const b = right.literal.literal();
  if (!a || !b) return left.literal == right.literal;
  return *a == *b && a->negative == b->negative && a->encoding == b->encoding;
}

Constant meet(const Constant& left, const Constant& right) {
  if (left.kind == Known::unset) return right;
  return right.kind == Known::unset || same(left, right) ? left : kVarying;
}

Constant integer(std::int64_t value) {
  if (value > Slot::kLargestInteger || value < -Slot::kLargestInteger) return kVarying;
  return {Known::literal, Slot::of_integer(value)};
}

// Operands have at most 61 bits, so only a product can overflow.
Constant fold_integers(Symbol name, std::int64_t a, std::int64_t b) {
  if (name == names::plus) return integer(a + b);
  if (name == names::minus) return integer(a - b);
  if (name == names::times) {
    std::int64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? kVarying : integer(product);
  }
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

class Propagation {
 public:
  Propagation(Family& family, Index index, bool frozen_strings)
      : family_(family),
        graph_(family.graphs[index]),
        frozen_strings_(frozen_strings),
        values_(graph_.steps.size()) {}

  void run() {
    bool loops = false;
    for (const Edge& edge : graph_.edges) loops = loops || edge.to <= edge.from;
    graph_.blocks[0].reached = true;
    for (int round = 0; round == 0 || (loops && changed_); ++round) {
      changed_ = false;
      for (Index block = 0; block < size_of(graph_.blocks); ++block) {
        if (!graph_.blocks[block].reached) continue;
        visit_heads(block, round >= kMostRounds);
        visit(graph_.blocks[block]);
      }
    }
  }

 private:
  void lower(Constant& known, const Constant& found) {
    const Constant both = meet(known, found);
    changed_ = changed_ || both.kind != known.kind;
    known = both;
  }

  void visit_heads(Index index, bool give_up) {
    const Block& block = graph_.blocks[index];
    if (block.heads.size() == 0) return;
    bool closes_loop = false;
    taken_before_.assign(1, 0);
    for (const Index edge : block.in.of(graph_.incoming)) {
      taken_before_.push_back(taken_before_.back() + (graph_.edges[edge].taken ? 1 : 0));
      closes_loop = closes_loop || graph_.edges[edge].from >= index;
    }
    for (const Index head : block.heads.of(graph_.heads)) {
      Definition& definition = graph_.definitions[head];
      if (definition.kind != Definition::Kind::phi || (give_up && closes_loop)) {
        lower(definition.constant, at_entry(definition));
      }
      for (const auto& [operand, edges] : definition.operands.of(graph_.phi_operands)) {
        if (taken_before_[edges.end - block.in.begin] > taken_before_[edges.begin - block.in.begin]) {
          lower(definition.constant, graph_.definitions[operand].constant);
        }
      }
    }
  }

  [[nodiscard]] Constant at_entry(const Definition& definition) const {
    if (definition.kind == Definition::Kind::initial) {
      return family_.variables[definition.variable].open ? kVarying : Constant{Known::nil};
    }
    if (definition.origin == kNone) return kVarying;
    const Constant& outside = family_.graphs[graph_.parent].definitions[definition.origin].constant;
    return outside.known() ? outside : kVarying;
  }

  void visit(const Block& block) {
    for (Index step = block.steps.begin; step < block.steps.end; ++step) {
      lower(values_[step], value_of(graph_.steps[step]));
    }
    const bool tests = block.steps.size() > 0 && is_test(graph_.steps[block.steps.end - 1].op);
    const Constant outcome = tests ? values_[block.steps.end - 1] : kVarying;
    for (Edge& edge : block.out.of(graph_.edges)) {
      const bool ruled_out =
          outcome.known() && edge.kind == (outcome.truthy() ? EdgeKind::no : EdgeKind::yes);
      if (edge.taken || ruled_out) continue;
      changed_ = edge.taken = graph_.blocks[edge.to].reached = true;
    }
  }

  // An operand that has not run belongs to a part of `defined?`, or to a body that `ensure` guards.
  [[nodiscard]] Constant operand(Index step) const {
    return step != kNone && values_[step].known() ? values_[step] : kVarying;
  }

  Constant value_of(const Step& step) {
    switch (step.op) {
      case Op::literal: return literal(*step.node);
      case Op::nil: return {Known::nil};
      case Op::no: return truth(false);
      case Op::yes: return truth(true);
      case Op::operation: return fold(step);
      case Op::merge:
      case Op::both:
      case Op::either: return merge(step);
      case Op::is_true: return operand(step.a);
      case Op::is_nil: return operand(step.a).known() ? truth(operand(step.a).kind == Known::nil) : kVarying;
      case Op::read:
      case Op::write:
      case Op::default_value:
      case Op::parameter: {
        const Access& access = graph_.accesses[step.b];
        if (access.defined == kNone) return graph_.definitions[access.used].constant;
        lower(graph_.definitions[access.defined].constant, operand(step.a));
        return operand(step.a);
      }
      default: return kVarying;
    }
  }

  // A string that is not frozen can change while the variable stays the same.
  [[nodiscard]] Constant literal(const NODE& node) const {
    switch (node.type) {
      case NODE_NIL: return {Known::nil};
      case NODE_TRUE:
      case NODE_FALSE: return truth(node.type == NODE_TRUE);
      case NODE_LIT: return {Known::literal, node.u1};
      case NODE_STR: {
        const bool frozen = frozen_strings_ && !node.has(Mark::keyword) && !node.has(Mark::heredoc);
        return frozen ? Constant{Known::literal, node.u1} : kVarying;
      }
      default: return kVarying;
    }
  }

  [[nodiscard]] Constant fold(const Step& step) const {
    const Constant left = operand(step.a);
    if (!left.known()) return kVarying;
    if (step.node->type == NODE_NOT) return truth(!left.truthy());
    const auto a = left.literal.integer();
    const auto b = operand(step.b).literal.integer();
    if (a && b) return fold_integers(step.node->u2.symbol(), *a, *b);
    return a && step.b == kNone && step.node->u2.symbol() == names::unary_minus ? integer(-*a) : kVarying;
  }

  [[nodiscard]] Constant merge(const Step& step) const {
    Constant merged;
    for (Index choice = step.a; choice < step.b; ++choice) {
      const Index chosen = graph_.choices[choice];
      const Constant& value = values_[chosen];
      const bool passes_on = step.op != Op::merge && choice + 1 < step.b && value.known() &&
                             value.truthy() == (step.op == Op::both);
      if (!passes_on && graph_.steps[chosen].op != Op::jump) merged = meet(merged, value);
    }
    return merged;
  }

  const Family& family_;
  Graph& graph_;
  bool frozen_strings_;
  std::vector<Constant> values_;
  // For each incoming edge of the block at hand, how many before it can be taken.
  std::vector<Index> taken_before_;
  bool changed_ = false;
};

}  // namespace

void propagate_constants(Family& family, Index graph, bool frozen_strings) {
  Propagation(family, graph, frozen_strings).run();
}

}  // namespace rubynode::internal::flow
