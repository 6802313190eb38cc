#include "dump/children.hpp"

#include <algorithm>

#include "tree/walk.hpp"

namespace rubynode::internal {

std::vector<NODE*> children_of(const NODE& node) {
  std::vector<NODE*> children;
  if (node.type == NODE_ARRAY || node.type == NODE_BLOCK) {
    for (NODE* const item : Items(&node)) children.push_back(item);
  } else {
    children = {node.u1.node(), node.u2.node(), node.u3.node()};
  }
  std::erase(children, nullptr);
  const auto begins_earlier = [](const NODE* left, const NODE* right) {
    return left->range.begin < right->range.begin;
  };
  if (!std::is_sorted(children.begin(), children.end(), begins_earlier)) {
    std::stable_sort(children.begin(), children.end(), begins_earlier);
  }
  return children;
}

const Heredoc* heredoc_of(const NODE& node, const Document& document) {
  if (!node.has(Mark::heredoc)) return nullptr;
  const auto found =
      std::partition_point(document.heredocs.begin(), document.heredocs.end(),
                           [&](const Heredoc& heredoc) { return heredoc.opener.begin < node.range.begin; });
  return found != document.heredocs.end() && node.range.contains(found->opener) ? &*found : nullptr;
}

}  // namespace rubynode::internal
