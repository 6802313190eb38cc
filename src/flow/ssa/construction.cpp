// Builds pruned SSA form, one variable at a time. A phi may stand on the iterated dominance frontier of the
// assignments, and is made only when a read needs it. Only blocks with an access or a phi of the variable
// are visited, so the cost does not grow with variables times blocks.

#include <algorithm>

#include "flow/ssa/passes.hpp"

namespace rubynode::internal::flow {
namespace {

class SsaBuilder {
 public:
  SsaBuilder(ScopeGraphs& scope, Index index)
      : scope_(scope), index_(index), graph_(scope.graphs[index]), limit_(graph_) {}

  void build() {
    constexpr std::size_t kUsualEvents = 16;
    std::vector<Event> all;
    all.reserve(graph_.accesses.size());
    for (Index index = 0; index < size_of(graph_.accesses); ++index) {
      const LocalAccess& access = graph_.accesses[index];
      if (graph_.block_of(access.instruction).connected)
        all.push_back({access.variable, position_of(access.instruction), index});
    }
    std::sort(all.begin(), all.end());
    for (const Index read : graph_.bulk_reads) {
      if (graph_.block_of(read).connected) bulk_reads_.push_back(position_of(read));
    }
    std::sort(bulk_reads_.begin(), bulk_reads_.end());

    graph_.definitions.reserve(all.size());
    candidates_.reserve(kUsualEvents);
    dominating_.reserve(kUsualEvents);
    stretches_.reserve(kUsualEvents);
    events_.reserve(kUsualEvents);
    for (auto first = all.begin(), last = first; first != all.end(); first = last) {
      variable_ = first->variable;
      while (last != all.end() && last->variable == variable_) ++last;
      events_.assign(first, last);
      place_phis();
      connect_reads();
      if (variable().passed_in_bulk) connect_bulk_reads();
      connect_phis();
    }
    if (!bulk_reads_.empty()) sort_implied_reads();
    graph_.head_definitions =
        graph_.group_by_block(&BasicBlock::head_definitions, size_of(graph_.definitions), [&](Index index) {
          return graph_.definitions[index].access == kNone ? graph_.definitions[index].block : kNone;
        });
  }

 private:
  // A point in a preorder walk of the dominator tree: the block's position in the high half, and in the low
  // half 0 for the block's head or else 1 plus the index of an instruction.
  using Position = std::uint64_t;
  static Position head_at(Index preorder) { return Position{preorder} << 32U; }
  [[nodiscard]] Position head_of(Index block) const { return head_at(graph_.blocks[block].subtree.begin); }
  [[nodiscard]] Position position_of(Index instruction) const {
    return head_of(graph_.instructions[instruction].block) + instruction + 1;
  }
  static Index instruction_at(Position position) { return static_cast<Index>(position) - 1; }

  // An access; or, at the head of a block, the place for a phi.
  struct Event {
    Index variable;
    Position position;
    Index access_or_block;

    bool operator<(const Event& other) const {
      return variable == other.variable ? position < other.position : variable < other.variable;
    }
  };

  // A definition, which for a phi and for the value at the entry is kNone until a read needs it.
  struct Candidate {
    Index block;
    Index definition;
  };

  // From `begin` until the next stretch, the variable holds this candidate.
  struct Stretch {
    Position begin;
    Index candidate;
  };

  [[nodiscard]] const Variable& variable() const { return scope_.variables[variable_]; }
  [[nodiscard]] bool defines(const LocalAccess& access) const {
    return access.opcode == Opcode::read ? variable().is_shared_at(index_, access.instruction)
                                         : !access.reads();
  }

  void place_phis() {
    // A variable that each block sets before it reads it needs no phi.
    bool crosses_blocks = variable().passed_in_bulk;
    Index set_in = kNone;
    pending_.clear();
    for (const Event& event : events_) {
      const LocalAccess& access = graph_.accesses[event.access_or_block];
      const Index block = graph_.instructions[access.instruction].block;
      crosses_blocks = crosses_blocks || (access.reads() && block != set_in);
      if (defines(access) && std::exchange(set_in, block) != block && block > 0) pending_.push_back(block);
    }
    if (!crosses_blocks || pending_.empty()) return;

    if (frontiers_.empty()) frontiers_ = dominance_frontiers(graph_);
    has_phi_for_.resize(frontiers_.size(), kNone);
    while (!pending_.empty()) {
      const Index block = pending_.back();
      pending_.pop_back();
      for (const Index join : frontiers_[block]) {
        limit_.spend();
        if (std::exchange(has_phi_for_[join], variable_) == variable_) continue;
        events_.push_back({variable_, head_of(join), join});
        pending_.push_back(join);
      }
    }
    std::sort(events_.begin(), events_.end());
  }

  Index define(Definition::Kind kind, Index block, Index access = kNone) {
    graph_.definitions.push_back({kind, variable_, block, access});
    return size_of(graph_.definitions) - 1;
  }

  // The first candidate is what the variable holds at the entry.
  Index use(Index index) {
    constexpr std::size_t kWorkOfPhi = 8;
    Candidate& candidate = candidates_[index];
    if (candidate.definition == kNone && index > 0) {
      limit_.spend(kWorkOfPhi);
      pending_.push_back(candidate.definition = define(Definition::Kind::phi, candidate.block));
    } else if (candidate.definition == kNone) {
      const auto own = variable().implicit ? Definition::Kind::parameter : Definition::Kind::initial;
      candidate.definition = define(variable().owner == index_ ? own : Definition::Kind::outer, 0);
    }
    graph_.definitions[candidate.definition].used = true;
    return candidate.definition;
  }

  void leave_subtrees_before(Position position) {
    while (dominating_.size() > 1) {
      const Position end = head_at(graph_.blocks[candidates_[dominating_.back()].block].subtree.end);
      if (end > position) return;
      dominating_.pop_back();
      stretches_.push_back({end, dominating_.back()});
    }
  }

  void add_candidate(Position position, Index block, Index definition) {
    dominating_.push_back(size_of(candidates_));
    stretches_.push_back({position, size_of(candidates_)});
    candidates_.push_back({block, definition});
  }

  void connect_reads() {
    candidates_.assign(1, {0, kNone});
    dominating_.assign(1, 0);
    stretches_.assign(1, {0, 0});
    pending_.clear();
    for (const auto& [ignored, position, subject] : events_) {
      leave_subtrees_before(position);
      if (instruction_at(position) == kNone) {
        add_candidate(position, subject, kNone);
        continue;
      }
      LocalAccess& access = graph_.accesses[subject];
      if (access.reads()) access.used = use(dominating_.back());
      if (!defines(access)) continue;
      const auto set =
          access.opcode == Opcode::parameter ? Definition::Kind::parameter : Definition::Kind::assignment;
      const Index block = graph_.instructions[access.instruction].block;
      access.defined = define(access.reads() ? Definition::Kind::shared : set, block, subject);
      add_candidate(position, block, access.defined);
      if (!access.reads()) continue;
      graph_.definitions.back().operands = {size_of(graph_.operands), size_of(graph_.operands) + 1};
      graph_.operands.push_back({access.used, {0, 1}});
    }
    leave_subtrees_before(head_at(kNone));
    stretches_.push_back({head_at(kNone), 0});
  }

  // Only the first in each stretch gets an access.
  void connect_bulk_reads() {
    for (auto stretch = stretches_.begin(); stretch + 1 != stretches_.end(); ++stretch) {
      const auto read = std::lower_bound(bulk_reads_.begin(), bulk_reads_.end(), stretch->begin);
      if (read == bulk_reads_.end() || *read >= stretch[1].begin) continue;
      const Index index = instruction_at(*read);
      const Instruction& reader = graph_.instructions[index];
      graph_.accesses.push_back(
          {reader.node, variable().name, index, reader.opcode, variable_, use(stretch->candidate)});
    }
  }

  // A closure can capture a parameter and also pass it in bulk. That is one read.
  void sort_implied_reads() {
    std::vector<LocalAccess>& all = graph_.accesses;
    const auto key = [](const LocalAccess& read) { return std::pair(read.instruction, read.variable); };
    const auto first =
        std::find_if(all.begin(), all.end(), [](auto& access) { return access.is_implied_read(); });
    std::sort(first, all.end(), [&](auto& left, auto& right) { return key(left) < key(right); });
    all.erase(std::unique(first, all.end(), [&](auto& left, auto& right) { return key(left) == key(right); }),
              all.end());
  }

  // Incoming edges and stretches are both in preorder, so each search skips all the edges of one stretch.
  void connect_phis() {
    // The last position in the block that the edge leaves.
    const auto source = [this](Index edge) { return head_of(graph_.edges[edge].from) + kNone; };
    while (!pending_.empty()) {
      const Index phi = pending_.back();
      pending_.pop_back();
      const std::span edges = graph_.blocks[graph_.definitions[phi].block].incoming.of(graph_.incoming);
      const Index first = size_of(graph_.operands);
      for (Index at = 0; at < edges.size();) {
        limit_.spend();
        const auto next = std::partition_point(stretches_.begin(), stretches_.end(), [&](const Stretch& it) {
          return it.begin <= source(edges[at]);
        });
        const auto end = std::partition_point(edges.begin() + at, edges.end(),
                                              [&](Index edge) { return source(edge) < next->begin; });
        const Index definition = use(next[-1].candidate);
        if (at == 0 || graph_.operands.back().definition != definition)
          graph_.operands.push_back({definition, {at}});
        graph_.operands.back().edges.end = at = static_cast<Index>(end - edges.begin());
      }
      graph_.definitions[phi].operands = {first, size_of(graph_.operands)};
    }
  }

  ScopeGraphs& scope_;
  Index index_;
  Graph& graph_;
  WorkLimit limit_;
  std::vector<Position> bulk_reads_;
  std::vector<std::vector<Index>> frontiers_;
  std::vector<Index> has_phi_for_;  // for each block, the last variable that got a place for a phi there

  Index variable_ = kNone;
  std::vector<Event> events_;
  std::vector<Candidate> candidates_;
  std::vector<Index> dominating_;  // the candidates that dominate the current event, the nearest last
  std::vector<Stretch> stretches_;
  std::vector<Index> pending_;  // blocks while phis are placed, and then phis that lack their operands
};

// A local that never changes after its capture holds in the closure what it held when the closure was made.
void link_outer_definitions(ScopeGraphs& scope, Index index) {
  Graph& graph = scope.graphs[index];
  const std::span captures = implied_reads(scope.graphs[graph.parent], graph.made_by);
  auto capture = captures.begin();
  for (const Index head : graph.blocks[0].head_definitions.of(graph.head_definitions)) {
    Definition& definition = graph.definitions[head];
    if (definition.kind != Definition::Kind::outer ||
        scope.variables[definition.variable].is_shared_at(index, 0))
      continue;
    while (capture->variable != definition.variable) ++capture;  // both are in the order of their variables
    definition.origin = capture->used;
  }
}

}  // namespace

void build_ssa(ScopeGraphs& scope, Index graph) {
  if (scope.graphs[graph].accesses.empty()) return;
  SsaBuilder(scope, graph).build();
  if (graph > 0) link_outer_definitions(scope, graph);
}

}  // namespace rubynode::internal::flow
