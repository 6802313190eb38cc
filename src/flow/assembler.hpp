#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "flow/graph.hpp"

namespace rubynode::internal::flow {

// A block that may not have begun yet.
using Label = Index;

enum Exit : std::uint8_t { kBreak, kNext, kRedo, kRetry, kReturn, kExits };

// Where control can go from a block without falling through.
struct Context {
  std::array<Label, kExits> exits;
  Label handler = kNone;
  // Inside `defined?`, which runs some parts of its operand and not others.
  bool doubtful = false;
};

// Takes steps and jumps in the order of the program, and makes blocks and edges of them.
//
// An exception can arrive at any moment, from a signal or another thread. So each block under a handler has
// an edge to it, and there an assignment begins a block: the handler then sees every state that the locals
// pass.
class Assembler {
 public:
  static constexpr Label kExit = 0;

  void begin(Graph& graph);
  void finish();

  [[nodiscard]] const Context& context() const { return contexts_[context_]; }
  // Where an exception goes.
  [[nodiscard]] Label unwind() const { return context().handler == kNone ? kExit : context().handler; }

  // In the current context, or in that of another label.
  Label label() { return add_label(context_, false); }
  Label label_like(Label other) { return add_label(labels_[other].context, false); }
  // One whose first state no edge has yet carried to its handler: it begins a guarded body, or a handler.
  Label boundary() { return add_label(context_, true); }
  Label boundary(const Context& context) { return add_label(add(context), true); }
  Label label(const Context& context) { return add_label(add(context), false); }
  // For a label that its own context names.
  void place(Label label, const Context& context) { labels_[label].context = add(context); }

  // Falls into the label if the current block is still open.
  void start(Label label);
  void go(Label label);
  void branch(Label yes, Label no);
  void jump(Exit exit);
  void raise();
  // Ends the `ensure` clause that began at `clause`: goes on to `after`, and with each jump that it held up.
  void resume(Label clause, Label after);

  Index emit(Op op, NODE* node, Index a, Index b);
  // Call before the step of an assignment.
  void separate_states();
  // The latest step uses the value of this one.
  void consume(Index step, bool by_name);
  // Nothing uses the value of the latest step.
  void discard() { first_pending_ = size_of(graph_->steps); }

 private:
  struct Place {
    Index context;
    bool boundary;
    // A bit for each Exit that leads here, and bit kExits for falling through.
    std::uint8_t arrivals = 0;
    Index edges = 0;
    Index block = kNone;
  };

  Index add(const Context& context);
  Label add_label(Index context, bool boundary);
  void add_edge(Label to, EdgeKind kind, unsigned arrival = kExits + 1);
  void close();
  void skip_empty_blocks();
  [[nodiscard]] bool continues(const Block& last, Index draft) const;
  void index_incoming_edges();

  Graph* graph_ = nullptr;
  std::vector<Place> labels_;
  std::vector<Context> contexts_;
  // The blocks as they were started, with their labels.
  std::vector<Block> drafts_;
  std::vector<Label> started_;
  // From a draft to a label.
  std::vector<Edge> edges_;
  // For each draft: the draft that stands for it once empty ones are skipped, and the block that it became.
  std::vector<Index> final_;
  std::vector<Index> became_;
  // kNone after a jump.
  Label current_ = kNone;
  Index context_ = 0;
  // Since this step, no block has begun and no statement ended.
  Index first_pending_ = 0;
};

}  // namespace rubynode::internal::flow
