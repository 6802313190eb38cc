// Ruby has no `goto`, so an edge that leads back always leads to a dominator. A block's immediate dominator
// is then the nearest common ancestor of the earlier blocks that lead to it.

#include <algorithm>

#include "flow/passes.hpp"

namespace rubynode::internal::flow {
namespace {

// A growing tree in which each node also points far up, so that a search takes logarithmic time.
class Ancestry {
 public:
  explicit Ancestry(std::size_t size) : nodes_(size) {}

  void add(Index node, Index parent) {
    const Link& above = nodes_[parent];
    const Link& far = nodes_[above.far];
    const bool even = above.depth - far.depth == far.depth - nodes_[far.far].depth;
    nodes_[node] = {parent, even ? far.far : parent, above.depth + 1};
  }

  [[nodiscard]] Index common(Index deep, Index other) const {
    if (nodes_[deep].depth < nodes_[other].depth) std::swap(deep, other);
    while (nodes_[deep].depth > nodes_[other].depth) {
      const Link& link = nodes_[deep];
      deep = nodes_[link.far].depth >= nodes_[other].depth ? link.far : link.parent;
    }
    while (deep != other) {
      const bool leap = nodes_[deep].far != nodes_[other].far;
      deep = leap ? nodes_[deep].far : nodes_[deep].parent;
      other = leap ? nodes_[other].far : nodes_[other].parent;
    }
    return deep;
  }

 private:
  struct Link {
    Index parent = 0;
    Index far = 0;
    Index depth = 0;
  };

  std::vector<Link> nodes_;
};

void number_subtrees(std::vector<Block>& blocks) {
  // Until a block has its place, `end` counts the blocks that it dominates; then, the places given out.
  for (Index index = size_of(blocks); index-- > 0;) {
    Block& block = blocks[index];
    if (!block.connected) continue;
    ++block.subtree.end;
    if (index > 0) blocks[block.dominator].subtree.end += block.subtree.end;
  }
  for (Block& block : blocks) {
    if (!block.connected) continue;
    if (block.dominator != kNone) {
      Index& next = blocks[block.dominator].subtree.end;
      block.subtree.begin = next;
      next += block.subtree.end;
    }
    block.subtree.end = block.subtree.begin + 1;
  }
}

}  // namespace

void find_dominators(Graph& graph) {
  Ancestry tree(graph.blocks.size());
  for (Index index = 1; index < size_of(graph.blocks); ++index) {
    Index& dominator = graph.blocks[index].dominator;
    for (const Index edge : graph.blocks[index].in.of(graph.incoming)) {
      const Index from = graph.edges[edge].from;
      if (from < index) dominator = dominator == kNone ? from : tree.common(dominator, from);
    }
    if (dominator != kNone) tree.add(index, dominator);
  }
  number_subtrees(graph.blocks);

  const auto place = [&graph](Index edge) {
    return std::pair(graph.blocks[graph.edges[edge].from].subtree.begin, edge);
  };
  for (const Block& block : graph.blocks) {
    const std::span edges = block.in.of(graph.incoming);
    std::sort(edges.begin(), edges.end(),
              [&](Index left, Index right) { return place(left) < place(right); });
  }
}

}  // namespace rubynode::internal::flow
