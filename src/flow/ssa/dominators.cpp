// Ruby has no `goto`, so an edge that leads back always leads to a dominator. A block's immediate dominator
// is therefore the nearest common ancestor, in the dominator tree, of the earlier blocks that lead to it.

#include <algorithm>
#include <stdexcept>

#include "flow/ssa/passes.hpp"

namespace rubynode::internal::flow {
namespace {

// A growing tree in which each node also points to a far ancestor, so that a search takes logarithmic time.
class AncestorTree {
 public:
  explicit AncestorTree(std::size_t size) : nodes_(size) {}

  void add(Index node, Index parent) {
    const Links& above = nodes_[parent];
    const Links& far = nodes_[above.far];
    const bool even = above.depth - far.depth == far.depth - nodes_[far.far].depth;
    nodes_[node] = {parent, even ? far.far : parent, above.depth + 1};
  }

  [[nodiscard]] Index common_ancestor(Index deep, Index other) const {
    if (nodes_[deep].depth < nodes_[other].depth) std::swap(deep, other);
    while (nodes_[deep].depth > nodes_[other].depth) {
      const Links& links = nodes_[deep];
      deep = nodes_[links.far].depth >= nodes_[other].depth ? links.far : links.parent;
    }
    while (deep != other) {
      const bool leap = nodes_[deep].far != nodes_[other].far;
      deep = leap ? nodes_[deep].far : nodes_[deep].parent;
      other = leap ? nodes_[other].far : nodes_[other].parent;
    }
    return deep;
  }

 private:
  struct Links {
    Index parent = 0, far = 0, depth = 0;
  };

  std::vector<Links> nodes_;
};

// `subtree.end` first counts the blocks that each one dominates, and then the positions given out so far.
void number_subtrees(std::vector<BasicBlock>& blocks) {
  for (Index index = size_of(blocks); index-- > 1;) {
    if (blocks[index].connected) blocks[blocks[index].dominator].subtree.end += ++blocks[index].subtree.end;
  }
  blocks[0].subtree = {0, 1};
  for (BasicBlock& block : blocks) {
    if (block.dominator == kNone) continue;
    Index& next = blocks[block.dominator].subtree.end;
    next += std::exchange(block.subtree, {next, next + 1}).end;
  }
}

}  // namespace

void find_dominators(Graph& graph) {
  AncestorTree tree(graph.blocks.size());
  for (Index index = 1; index < size_of(graph.blocks); ++index) {
    Index& dominator = graph.blocks[index].dominator;
    for (const Index edge : graph.blocks[index].incoming.of(graph.incoming)) {
      const Index from = graph.edges[edge].from;
      if (from < index) dominator = dominator == kNone ? from : tree.common_ancestor(dominator, from);
    }
    if (dominator != kNone) tree.add(index, dominator);
  }
  number_subtrees(graph.blocks);

  const auto key = [&](Index edge) {
    return std::pair(graph.blocks[graph.edges[edge].from].subtree.begin, edge);
  };
  for (const BasicBlock& block : graph.blocks) {
    const std::span edges = block.incoming.of(graph.incoming);
    std::sort(edges.begin(), edges.end(), [&](Index left, Index right) { return key(left) < key(right); });
  }
}

void WorkLimit::spend(std::size_t work) {
  if (left_ < work) throw std::length_error("control flow nests too deeply to be analysed");
  left_ -= work;
}

std::vector<std::vector<Index>> dominance_frontiers(const Graph& graph) {
  WorkLimit limit(graph);
  std::vector<std::vector<Index>> frontiers(graph.blocks.size());
  for (Index join = 0; join < size_of(graph.blocks); ++join) {
    const BasicBlock& block = graph.blocks[join];
    for (const Index edge : block.incoming.of(graph.incoming)) {
      for (Index at = graph.edges[edge].from; at != block.dominator; at = graph.blocks[at].dominator) {
        if (!frontiers[at].empty() && frontiers[at].back() == join) break;
        limit.spend();
        frontiers[at].push_back(join);
      }
    }
  }
  return frontiers;
}

std::vector<Index> postorder(const Graph& graph) {
  std::vector<Index> order;
  std::vector<Index> edges_followed(graph.blocks.size(), kNone);
  edges_followed[0] = 0;
  for (std::vector<Index> path = {0}; !path.empty();) {
    const std::span edges = graph.blocks[path.back()].edges.of(graph.edges);
    if (Index& count = edges_followed[path.back()]; count == edges.size()) {
      order.push_back(path.back());
      path.pop_back();
    } else if (const Index next = edges[count++].to; edges_followed[next] == kNone) {
      edges_followed[next] = 0;
      path.push_back(next);
    }
  }
  return order;
}

}  // namespace rubynode::internal::flow
