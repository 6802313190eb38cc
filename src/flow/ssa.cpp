// Pruned SSA, one variable at a time. Phis may stand on the iterated dominance frontier of the assignments,
// and one comes into being only when a read needs it. No step of this visits a block that the variable's
// accesses and phis leave alone, so the cost does not grow with variables times blocks.

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "flow/passes.hpp"

namespace rubynode::internal::flow {
namespace {

// Frontiers and phis can grow with the square of the depth to which loops and branches nest.
constexpr std::size_t kMostWork = 20'000'000;
constexpr std::size_t kMoreWorkPerStep = 16;

class SsaBuilder {
 public:
  SsaBuilder(Family& family, Index index)
      : family_(family),
        index_(index),
        graph_(family.graphs[index]),
        work_left_(kMostWork + kMoreWorkPerStep * graph_.steps.size()) {}

  void build() {
    std::vector<Event> all;
    all.reserve(graph_.accesses.size());
    for (Index access = 0; access < size_of(graph_.accesses); ++access) {
      const Access& one = graph_.accesses[access];
      const Block& block = graph_.block_of(one.step);
      if (block.connected) all.push_back({one.variable, block.subtree.begin, one.step + 1, access});
    }
    std::sort(all.begin(), all.end());
    graph_.definitions.reserve(all.size());
    for (auto first = all.begin(); first != all.end();) {
      variable_ = first->variable;
      const auto last =
          std::find_if(first, all.end(), [&](const Event& it) { return it.variable != variable_; });
      events_.assign(first, last);
      first = last;
      place_phis();
      connect_reads();
      connect_phis();
    }
    list_heads();
  }

 private:
  // An access, or with `moment` 0 the place for a phi in block `subject`.
  struct Event {
    Index variable;
    Index preorder;
    Index moment;
    Index subject;

    bool operator<(const Event& other) const {
      return std::tie(variable, preorder, moment) < std::tie(other.variable, other.preorder, other.moment);
    }
  };

  // A definition that may not exist yet. The first one is what the variable holds at the entry.
  struct Candidate {
    Index block;
    Index definition;
  };

  // From this place in preorder on, blocks end with this candidate.
  struct Era {
    Index preorder;
    Index candidate;
  };

  // A link in a block's list of frontier blocks.
  struct Frontier {
    Index block;
    Index next;
  };

  struct BlockNotes {
    Index frontier = kNone;
    // The last variable that had a phi here, and the last whose frontier search passed.
    Index phi_of = kNone;
    Index searched_for = kNone;
  };

  void spend(std::size_t work = 1) {
    if (work_left_ < work) throw std::length_error("control flow nests too deeply to be analysed");
    work_left_ -= work;
  }

  void find_frontiers() {
    notes_.resize(graph_.blocks.size());
    // Nothing is read in the exit.
    for (Index join = 0; join + 1 < size_of(graph_.blocks); ++join) {
      const Block& block = graph_.blocks[join];
      for (const Index edge : block.in.of(graph_.incoming)) {
        for (Index at = graph_.edges[edge].from; at != block.dominator; at = graph_.blocks[at].dominator) {
          Index& head = notes_[at].frontier;
          if (head != kNone && frontiers_[head].block == join) break;
          spend();
          frontiers_.push_back({join, head});
          head = size_of(frontiers_) - 1;
        }
      }
    }
  }

  [[nodiscard]] bool defines(const Access& access) const {
    if (access.kind != Access::Kind::read) return !access.reads();
    return is_shared_at(family_.variables[variable_], index_, access.step);
  }

  void place_phis() {
    // A variable that each block sets before it reads it needs none.
    bool exposed = false;
    Index set_in = kNone;
    pending_.clear();
    for (const Event& event : events_) {
      const Access& access = graph_.accesses[event.subject];
      const Index block = graph_.steps[access.step].block;
      exposed = exposed || (access.reads() && block != set_in);
      if (block == set_in || !defines(access)) continue;
      set_in = block;
      if (block > 0) pending_.push_back(block);
    }
    if (!exposed || pending_.empty()) return;

    if (notes_.empty()) find_frontiers();
    for (const Index block : pending_) notes_[block].searched_for = variable_;
    while (!pending_.empty()) {
      Index link = notes_[pending_.back()].frontier;
      for (pending_.pop_back(); link != kNone; link = frontiers_[link].next) {
        spend();
        const Index join = frontiers_[link].block;
        if (std::exchange(notes_[join].phi_of, variable_) == variable_) continue;
        events_.push_back({variable_, graph_.blocks[join].subtree.begin, 0, join});
        if (std::exchange(notes_[join].searched_for, variable_) != variable_) pending_.push_back(join);
      }
    }
    std::sort(events_.begin(), events_.end());
  }

  Index define(Definition::Kind kind, Index block, Index access = kNone) {
    graph_.definitions.push_back({kind, variable_, block, access});
    return size_of(graph_.definitions) - 1;
  }

  Index use(Index index) {
    Candidate& candidate = candidates_[index];
    if (candidate.definition == kNone && index > 0) {
      spend(kMoreWorkPerStep / 2);
      pending_.push_back(candidate.definition = define(Definition::Kind::phi, candidate.block));
    } else if (candidate.definition == kNone) {
      const Variable& variable = family_.variables[variable_];
      const auto own = variable.implicit ? Definition::Kind::parameter : Definition::Kind::initial;
      candidate.definition = define(variable.graph == index_ ? own : Definition::Kind::outer, 0);
    }
    graph_.definitions[candidate.definition].used = true;
    return candidate.definition;
  }

  void begin_era(Index preorder) {
    if (eras_.back().preorder == preorder) eras_.pop_back();
    eras_.push_back({preorder, dominating_.back()});
  }

  void leave_subtrees_before(Index preorder) {
    while (dominating_.size() > 1) {
      const Index end = graph_.blocks[candidates_[dominating_.back()].block].subtree.end;
      if (end > preorder) return;
      dominating_.pop_back();
      begin_era(end);
    }
  }

  void enter(Index block, Index definition) {
    dominating_.push_back(size_of(candidates_));
    candidates_.push_back({block, definition});
    begin_era(graph_.blocks[block].subtree.begin);
  }

  void connect_reads() {
    candidates_.assign(1, {0, kNone});
    dominating_.assign(1, 0);
    eras_.assign(1, {0, 0});
    pending_.clear();
    for (const Event& event : events_) {
      leave_subtrees_before(event.preorder);
      if (event.moment == 0) {
        enter(event.subject, kNone);
        continue;
      }
      Access& access = graph_.accesses[event.subject];
      if (access.reads()) access.used = use(dominating_.back());
      if (!defines(access)) continue;
      const auto set =
          access.kind == Access::Kind::parameter ? Definition::Kind::parameter : Definition::Kind::assignment;
      const Index block = graph_.steps[access.step].block;
      access.defined = define(access.reads() ? Definition::Kind::shared : set, block, event.subject);
      enter(block, access.defined);
    }
    leave_subtrees_before(kNone);
  }

  // Incoming edges and eras are both in preorder, so each search skips all the edges of one era.
  void connect_phis() {
    const auto preorder_of = [this](Index edge) {
      return graph_.blocks[graph_.edges[edge].from].subtree.begin;
    };
    while (!pending_.empty()) {
      const Index phi = pending_.back();
      pending_.pop_back();
      const Run in = graph_.blocks[graph_.definitions[phi].block].in;
      const Index first = size_of(graph_.phi_operands);
      for (Index at = in.begin; at < in.end;) {
        spend();
        const Index preorder = preorder_of(graph_.incoming[at]);
        const auto next = std::partition_point(eras_.begin(), eras_.end(),
                                               [&](const Era& era) { return era.preorder <= preorder; });
        const Index limit = next == eras_.end() ? kNone : next->preorder;
        const auto edges = graph_.incoming.begin();
        const auto end =
            static_cast<Index>(std::partition_point(edges + at, edges + in.end,
                                                    [&](Index it) { return preorder_of(it) < limit; }) -
                               edges);
        const Index definition = use(std::prev(next)->candidate);
        if (at == in.begin || graph_.phi_operands.back().definition != definition) {
          graph_.phi_operands.push_back({definition, {at, at}});
        }
        graph_.phi_operands.back().edges.end = at = end;
      }
      graph_.definitions[phi].operands = {first, size_of(graph_.phi_operands)};
    }
  }

  void list_heads() {
    for (const Definition& definition : graph_.definitions) {
      if (definition.access == kNone) ++graph_.blocks[definition.block].heads.end;
    }
    Index total = 0;
    for (Block& block : graph_.blocks) {
      const Index count = block.heads.end;
      block.heads = {total, total};
      total += count;
    }
    graph_.heads.resize(total);
    for (Index index = 0; index < size_of(graph_.definitions); ++index) {
      const Definition& definition = graph_.definitions[index];
      if (definition.access == kNone) graph_.heads[graph_.blocks[definition.block].heads.end++] = index;
    }
  }

  Family& family_;
  Index index_;
  Graph& graph_;
  std::size_t work_left_;
  std::vector<BlockNotes> notes_;
  std::vector<Frontier> frontiers_;

  Index variable_ = kNone;
  std::vector<Event> events_;
  std::vector<Candidate> candidates_;
  std::vector<Index> dominating_;
  std::vector<Era> eras_;
  // Blocks while phis are placed, and then phis that lack their operands.
  std::vector<Index> pending_;
};

}  // namespace

void build_ssa(Family& family, Index graph) {
  if (!family.graphs[graph].accesses.empty()) SsaBuilder(family, graph).build();
}

}  // namespace rubynode::internal::flow
