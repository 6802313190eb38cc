#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "tree/node.hpp"

// The control flow and SSA form of one scope, as side tables: the tree itself is never changed.
namespace rubynode::internal::flow {

// A place in one of the tables.
using Index = std::uint32_t;
inline constexpr Index kNone = std::numeric_limits<Index>::max();

template <typename T>
Index size_of(const std::vector<T>& table) {
  return static_cast<Index>(table.size());
}

// Adjacent places.
struct Run {
  Index begin = 0;
  Index end = 0;

  [[nodiscard]] Index size() const { return end - begin; }
  template <typename Table>
  [[nodiscard]] auto of(Table& table) const {
    return std::span(table.data() + begin, size());
  }
};

// What is known of a value.
struct Constant {
  // `unset` until the code that computes it is found to run.
  enum class Kind : std::uint8_t { unset, varying, nil, no, yes, literal };

  Kind kind = Kind::unset;
  // What a `lit` node would hold.
  Slot literal = {};

  [[nodiscard]] bool known() const { return kind > Kind::varying; }
  [[nodiscard]] bool truthy() const { return kind >= Kind::yes; }
};

// `a` and `b` are earlier steps unless it says otherwise.
enum class Op : std::uint8_t {
  // Anything whose value is not followed, such as a call.
  compute,
  // A literal or `self`.
  literal,
  // Values that no node spells.
  nil,
  no,
  yes,
  // Arithmetic on `a` and `b` that may be folded.
  operation,
  // Some part of `a`: an element, a named group, a round of `for`.
  part,
  // Gives the parts of `a` to the targets of `for`.
  unpack,
  // What `h[k] ||= v` finds before it assigns.
  current,
  // The value of a loop.
  result,
  // A lambda, or a call with a block, whose graph is `b`.
  closure,
  bare_super,
  jump,

  // `b` is the access. A `write` or `default_value` stores `a`.
  read,
  write,
  default_value,
  parameter,

  // The value of whichever ran of the operands from `a` to `b`. All but the last count only when they are
  // false for `both`, and true for `either`.
  merge,
  both,
  either,

  // Tests, which end a block.
  is_true,
  is_nil,
  // a === b
  matches,
  // Whether `b` has the size or the key that an array or hash pattern needs.
  has_shape,
  // Whether `for` gets another element from `a`.
  has_more,
  // Whether the caller gave the parameter.
  is_given,
  // Whether the exception is an `a`, or one of the classes in `a`.
  rescues,
  rescues_any,
  // State that is not followed: that of a flip-flop, a find pattern, `/o` or `defined?`.
  maybe,
};

inline bool is_access(Op op) { return Op::read <= op && op <= Op::parameter; }
inline bool is_merge(Op op) { return Op::merge <= op && op <= Op::either; }
inline bool is_test(Op op) { return op >= Op::is_true; }

// How a listing shows a step.
enum class Role : std::uint8_t {
  statement,
  // Inside the step that uses its value.
  operand,
  // On a line of its own, because other code runs before its value is used.
  temporary,
};

// One node, at the moment when its operands are ready. Steps are in the order in which Ruby runs them.
struct Step {
  NODE* node;
  Index a;
  Index b;
  Index block;
  Op op;
  Role role = Role::statement;
  // In an `ensure` clause that a jump passes. If that raises, MRI may run it again, which no edge shows.
  bool repeats = false;
};

// In the order of the public enum, as is Definition::Kind.
enum class EdgeKind : std::uint8_t { normal, yes, no, exception };

struct Edge {
  Index from;
  Index to;
  EdgeKind kind;
  // False if constants rule it out.
  bool taken = false;
};

// Blocks are in an order in which every edge leads forward, unless it closes a loop.
struct Block {
  Run steps;
  // In `edges`.
  Run out = {};
  // In `incoming`.
  Run in = {};
  // In `heads`.
  Run heads = {};
  // The immediate one.
  Index dominator = kNone;
  // Its place in a preorder walk of the dominator tree, and the place after all that it dominates.
  Run subtree = {};
  // A path leads here from the entry. Other blocks have no edges, and their locals no numbers.
  bool connected = false;
  // So does a path that constants do not rule out.
  bool reached = false;

  [[nodiscard]] bool dominates(const Block& other) const {
    return subtree.begin <= other.subtree.begin && other.subtree.begin < subtree.end;
  }
};

// A place where a local is read or set.
struct Access {
  // An implied read is that of a block which captures the local, or of a bare `super`.
  enum class Kind : std::uint8_t { read, implied, write, default_value, parameter };

  // A parameter that an `args` node lists has that node.
  NODE* node;
  Symbol name;
  Index step;
  Kind kind;
  Index variable = kNone;
  // Definitions. A read of a local that other code may have set has both.
  Index used = kNone;
  Index defined = kNone;

  [[nodiscard]] bool reads() const { return kind <= Kind::implied; }
  // The definition whose number the node has.
  [[nodiscard]] Index shown() const { return defined == kNone ? used : defined; }
};

// One SSA name.
struct Definition {
  enum class Kind : std::uint8_t {
    // The nil before the first assignment.
    initial,
    parameter,
    assignment,
    phi,
    // What a local of an enclosing scope holds when a block starts.
    outer,
    // What a read finds where other code may have set the local.
    shared,
  };

  Kind kind;
  Index variable;
  Index block;
  Index access = kNone;
  // Of a phi, in `phi_operands`.
  Run operands = {};
  // Of an `outer` that never changes once the block exists: its definition in the parent graph.
  Index origin = kNone;
  Index number = 0;
  // Some read may see it.
  bool used = false;
  Constant constant = {};
};

// One definition for adjacent incoming edges. A handler has an edge from every assignment that it guards, so
// an operand for each edge would take quadratic space.
struct PhiOperand {
  Index definition;
  // In `incoming`.
  Run edges;
};

// Where a statement or a branch begins.
struct Landmark {
  const NODE* node;
  Index step;
};

struct Graph {
  // A `defn`, `defs`, `class`, `module`, `sclass`, `iter` or `lambda`; null for the program.
  NODE* node = nullptr;
  // Of a block: the graph around it, and its `closure` step there.
  Index parent = kNone;
  Index closure = kNone;
  // Its locals may be read and set in ways that the graph does not show, as through `binding` or `eval`.
  bool open = false;

  // The entry is the first block and the exit the last.
  std::vector<Block> blocks = {};
  std::vector<Edge> edges = {};
  // The edges of each block, in the preorder of the blocks that they come from.
  std::vector<Index> incoming = {};
  std::vector<Step> steps = {};
  // The steps that merges choose among.
  std::vector<Index> choices = {};
  std::vector<Landmark> landmarks = {};
  // The methods and class bodies written in it.
  std::vector<NODE*> nested = {};
  // The written ones and then the implied ones, each in the order of their steps.
  std::vector<Access> accesses = {};
  // In the order of their variables.
  std::vector<Definition> definitions = {};
  std::vector<PhiOperand> phi_operands = {};
  // The definitions that take effect where a block begins.
  std::vector<Index> heads = {};

  [[nodiscard]] const Block& block_of(Index step) const { return blocks[steps[step].block]; }
};

struct Variable {
  Symbol name;
  // The graph that owns it.
  Index graph;
  // The variable of the same name that it hides.
  Index hidden = kNone;
  // The owner's first steps that can run after a block which reads it, or sets it, has been made.
  Index read_from = kNone;
  Index written_from = kNone;
  // `it` or `_1`.
  bool implicit = false;
  // Code that cannot be seen may read and set it at any time.
  bool open = false;
  // A step that repeats sets it. It then counts as open, though no code is hidden.
  bool set_again = false;
  // It may change once a block has captured it.
  bool unstable = false;
};

// A method, a class body or the program, and the blocks that share its locals. Parents come first.
struct Family {
  std::vector<Graph> graphs;
  std::vector<Variable> variables;
};

struct Assumptions {
  // Integer's operators and `!` are Ruby's own.
  bool fold = false;
  // `raise` is Kernel's, unless the program itself defines one.
  bool trust_raise = false;
};

}  // namespace rubynode::internal::flow
