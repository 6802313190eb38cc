#include "flow/assembler.hpp"

#include <utility>

namespace rubynode::internal::flow {

void Assembler::begin(Graph& graph) {
  graph_ = &graph;
  labels_.clear();
  drafts_.clear();
  started_.clear();
  edges_.clear();
  contexts_.assign(1, {.exits = {kExit, kExit, kExit, kExit, kExit}});
  context_ = 0;
  current_ = kNone;
  label();
  const Label entry = label();
  labels_[entry].edges = 1;
  start(entry);
}

Index Assembler::add(const Context& context) {
  contexts_.push_back(context);
  return size_of(contexts_) - 1;
}

Label Assembler::add_label(Index context, bool boundary) {
  labels_.push_back({context, boundary});
  return size_of(labels_) - 1;
}

void Assembler::add_edge(Label to, EdgeKind kind, unsigned arrival) {
  if (current_ == kNone || !drafts_.back().connected) return;
  edges_.push_back({labels_[current_].block, to, kind});
  ++labels_[to].edges;
  labels_[to].arrivals |= 1U << arrival;
}

void Assembler::close() {
  if (current_ == kNone) return;
  if (context().handler != kNone) add_edge(context().handler, EdgeKind::exception);
  drafts_.back().steps.end = size_of(graph_->steps);
  drafts_.back().out.end = size_of(edges_);
  current_ = kNone;
}

void Assembler::start(Label label) {
  go(label);
  current_ = label;
  context_ = labels_[label].context;
  labels_[label].block = size_of(drafts_);
  first_pending_ = size_of(graph_->steps);
  drafts_.push_back({.steps = {first_pending_, first_pending_},
                     .out = {size_of(edges_), size_of(edges_)},
                     .connected = labels_[label].edges > 0});
  started_.push_back(label);
}

void Assembler::go(Label label) {
  add_edge(label, EdgeKind::normal, kExits);
  close();
}

void Assembler::branch(Label yes, Label no) {
  if (yes != kNone) add_edge(yes, EdgeKind::yes);
  if (no != kNone) add_edge(no, EdgeKind::no);
  close();
}

void Assembler::jump(Exit exit) {
  add_edge(context().exits[exit], EdgeKind::normal, exit);
  close();
}

void Assembler::raise() {
  if (context().handler == kNone) add_edge(kExit, EdgeKind::exception);
  close();
}

void Assembler::resume(Label clause, Label after) {
  const unsigned arrivals = labels_[clause].arrivals;
  if ((arrivals >> kExits & 1U) != 0) add_edge(after, EdgeKind::normal, kExits);
  for (unsigned exit = 0; exit < kExits; ++exit) {
    if ((arrivals >> exit & 1U) != 0) add_edge(context().exits[exit], EdgeKind::normal, exit);
  }
  if ((arrivals & ((1U << kExits) - 1)) != 0) {
    const Index first = drafts_[labels_[clause].block].steps.begin;
    for (Step& step : std::span(graph_->steps).subspan(first)) step.repeats = true;
  }
  raise();
}

Index Assembler::emit(Op op, NODE* node, Index a, Index b) {
  if (current_ == kNone) start(label());
  graph_->steps.push_back({node, a, b, kNone, op});
  return size_of(graph_->steps) - 1;
}

void Assembler::separate_states() {
  if (current_ == kNone || context().handler == kNone) return;
  if (labels_[current_].boundary || drafts_.back().steps.begin < size_of(graph_->steps)) start(label());
}

void Assembler::consume(Index step, bool by_name) {
  Step& used = graph_->steps[step];
  const bool timeless = used.op == Op::read || (Op::literal <= used.op && used.op <= Op::yes);
  const bool apart = by_name || step < first_pending_ || used.role != Role::statement || is_merge(used.op) ||
                     used.op == Op::result;
  used.role = apart && !timeless ? Role::temporary : Role::operand;
}

void Assembler::skip_empty_blocks() {
  final_.resize(drafts_.size());
  for (Index index = 0; index < size_of(drafts_); ++index) {
    const Block& draft = drafts_[index];
    const Place& place = labels_[started_[index]];
    const bool guarded = contexts_[place.context].handler != kNone;
    const bool passes_on = index > 0 && draft.steps.size() == 0 && !(guarded && place.boundary) &&
                           draft.out.size() == (guarded ? 2U : 1U) &&
                           edges_[draft.out.begin].kind == EdgeKind::normal;
    final_[index] = passes_on ? labels_[edges_[draft.out.begin].to].block : index;
  }
  for (Index index = 0; index < size_of(drafts_); ++index) {
    Index last = index;
    while (final_[last] != last) last = final_[last];
    for (Index link = index; link != last;) link = std::exchange(final_[link], last);
  }
}

// Whether the draft can be the end of the block before it.
bool Assembler::continues(const Block& last, Index draft) const {
  if (started_[draft] == kExit) return false;
  if (!drafts_[draft].connected) return !last.connected;
  const Place& place = labels_[started_[draft]];
  if (last.out.size() != 1 || place.edges != 1 || contexts_[place.context].handler != kNone) return false;
  const Edge& edge = edges_[last.out.begin];
  return edge.kind == EdgeKind::normal && edge.to == started_[draft];
}

void Assembler::finish() {
  start(kExit);
  close();
  skip_empty_blocks();

  std::vector<Block>& blocks = graph_->blocks;
  blocks.reserve(drafts_.size());
  became_.resize(drafts_.size());
  for (Index index = 0; index < size_of(drafts_); ++index) {
    const Block& draft = drafts_[index];
    const bool is_exit = index + 1 == size_of(drafts_);
    if (index > 0 && continues(blocks.back(), index)) {
      blocks.back().steps.end = draft.steps.end;
      blocks.back().out = draft.out;
    } else if (final_[index] == index && (draft.connected || draft.steps.size() > 0 || is_exit)) {
      blocks.push_back(draft);
    }
    became_[index] = size_of(blocks) - 1;
  }

  graph_->edges.reserve(edges_.size());
  for (Index index = 0; index < size_of(blocks); ++index) {
    Block& block = blocks[index];
    for (Step& step : block.steps.of(graph_->steps)) step.block = index;
    const Index first = size_of(graph_->edges);
    for (const Edge& edge : block.out.of(edges_)) {
      graph_->edges.push_back({index, became_[final_[labels_[edge.to].block]], edge.kind});
    }
    block.out = {first, size_of(graph_->edges)};
  }
  index_incoming_edges();
}

void Assembler::index_incoming_edges() {
  for (const Edge& edge : graph_->edges) ++graph_->blocks[edge.to].in.end;
  Index total = 0;
  for (Block& block : graph_->blocks) {
    const Index count = block.in.end;
    block.in = {total, total};
    total += count;
  }
  graph_->incoming.resize(total);
  for (Index edge = 0; edge < total; ++edge) {
    graph_->incoming[graph_->blocks[graph_->edges[edge].to].in.end++] = edge;
  }
}

}  // namespace rubynode::internal::flow
