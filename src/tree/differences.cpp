#include "tree/differences.hpp"

#include <algorithm>
#include <limits>

#include "tree/compare.hpp"
#include "tree/views.hpp"
#include "tree/walk.hpp"

namespace rubynode::internal {
namespace {

bool is_receiverless_call(const NODE& node) { return is_any<NODE_VCALL, NODE_FCALL>(&node); }

// Children aside.
bool same_node(const NODE& left, const NODE& right) {
  if (left.type != right.type && !(is_receiverless_call(left) && is_receiverless_call(right))) return false;
  const bool is_literal = is_any<NODE_LIT, NODE_STR>(&left);
  if (left.type == NODE_ENCODING || (is_literal && left.has(Mark::keyword) && right.has(Mark::keyword)))
    return true;
  const auto ours = left.slots();
  const auto theirs = right.slots();
  const bool has_index = is_any<NODE_LVAR, NODE_LASGN, NODE_FLIP2, NODE_FLIP3, NODE_BLOCK_ARG>(&left);
  for (std::size_t index = left.type == NODE_SCOPE ? 1 : 0; index < (has_index ? 2 : 3); ++index) {
    if (!(ours[index].node() && theirs[index].node()) && !same_value(ours[index], theirs[index]))
      return false;
  }
  return true;
}

// The operands of a chain, or the statements of a body, however they nest.
std::vector<NODE*> members_of(NODE* sequence) {
  std::vector<NODE*> members;
  for (std::vector<NODE*> pending = {sequence}; !pending.empty();) {
    NODE* const node = unwrap(pending.back());
    pending.pop_back();
    if (!is(node, sequence->type)) {
      members.push_back(node);
    } else if (node->type != NODE_BLOCK) {
      pending.insert(pending.end(), {node->u2.node(), node->u1.node()});
    } else {
      if (node->u3.node()) pending.push_back(node->u3.node());
      pending.push_back(node->u1.node());
    }
  }
  return members;
}

// The names of an `args` node's parameters are in the table of the method's scope.
bool same_parameter_names(const NODE& left, const NODE& right) {
  std::vector<Symbol> names;
  Parameters::of_method(&left).each([&](const Parameter& item) { names.push_back(item.name); });
  std::size_t index = 0;
  bool same = true;
  Parameters::of_method(&right).each([&](const Parameter& item) {
    same = same && index < names.size() && same_value(names[index++], item.name);
  });
  return same;
}

}  // namespace

std::vector<std::vector<const NODE*>> differences(NODE* left, NODE* right, std::size_t most) {
  struct Pair {
    NODE* left;
    NODE* right;
    std::size_t depth;
    // Once sequences of unequal length differ, their later members prove nothing. Then only so many pairs
    // stay.
    std::size_t trusted;
  };
  std::vector<std::vector<const NODE*>> found;
  std::vector<const NODE*> path;
  for (std::vector<Pair> pending = {{left, right, 0, std::numeric_limits<std::size_t>::max()}};
       !pending.empty() && found.size() < most;) {
    const Pair pair = pending.back();
    pending.pop_back();
    NODE* const ours = unwrap(pair.left);
    NODE* const theirs = unwrap(pair.right);
    if (!ours && !theirs) continue;
    path.resize(pair.depth);
    if (ours) path.push_back(ours);
    if (is_any<NODE_AND, NODE_OR, NODE_BLOCK>(ours) && is(theirs, ours->type)) {
      std::vector<NODE*> our_members = members_of(ours);
      std::vector<NODE*> their_members = members_of(theirs);
      const std::size_t count = std::max(our_members.size(), their_members.size());
      const std::size_t trusted =
          our_members.size() == their_members.size() ? pair.trusted : std::min(pair.trusted, pending.size());
      our_members.resize(count);
      their_members.resize(count);
      for (std::size_t index = count; index-- > 0;)
        pending.push_back({our_members[index], their_members[index], path.size(), trusted});
    } else if (ours && theirs && same_node(*ours, *theirs) &&
               (ours->type != NODE_SCOPE || same_parameter_names(*ours, *theirs))) {
      for (const Slot NODE::*const slot : {&NODE::u3, &NODE::u2, &NODE::u1})
        pending.push_back({(ours->*slot).node(), (theirs->*slot).node(), path.size(), pair.trusted});
    } else {
      found.push_back(path);
      pending.resize(std::min(pending.size(), pair.trusted));
    }
  }
  return found;
}

const NODE* first_extension(const Document& document) {
  const NODE* first = nullptr;
  for (NODE* const root : {document.begin_blocks, document.root}) {
    walk(root, [&first](const NODE& node) {
      if (!first && node.has(Mark::extension)) first = &node;
    });
  }
  return first;
}

}  // namespace rubynode::internal
