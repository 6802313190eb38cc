#include "builder/templates/loose_ends.hpp"

#include <deque>
#include <unordered_set>

#include "context/scopes.hpp"
#include "tree/views.hpp"

namespace rubynode::internal {
namespace {

class LooseEndFinder {
 public:
  LooseEnds find(NODE* code) {
    for (add(code, {}); !pending_.empty();) {
      const auto [node, around] = pending_.back();
      pending_.pop_back();
      note(*node, around);
      add_children(*node, around);
    }
    for (const auto& [node, innermost] : names_) add_use(*node, innermost);
    return std::move(found_);
  }

 private:
  struct Block {
    const Block* outer;
    bool has_implicit_parameters;
    std::unordered_set<Symbol> parameters = {};
    std::unordered_set<Symbol> locals = {};
  };

  struct Surroundings {
    Block* block = nullptr;
    bool in_loop = false;
    bool in_rescue_clause = false;
    bool in_lambda = false;
  };

  static bool leads_out(const NODE& node, Surroundings around) {
    if (is_any<NODE_BREAK, NODE_NEXT, NODE_REDO>(&node)) return !around.in_loop;
    if (node.type == NODE_RETRY) return !around.in_rescue_clause;
    if (node.type == NODE_RETURN) return !around.in_lambda;
    return is_any<NODE_YIELD, NODE_SUPER, NODE_ZSUPER>(&node);
  }

  void add(NODE* node, Surroundings around) {
    if (node && node->type != NODE_SCOPE) pending_.emplace_back(node, around);
  }

  void note(NODE& node, Surroundings around) {
    const bool is_command = node.type == NODE_FCALL && !node.has(Mark::parens) && node.u3.node();
    if (is_local_read(&node) || is_local_write(&node) || node.type == NODE_VCALL || is_command)
      names_.emplace_back(&node, around.block);
    if (node.type == NODE_DASGN_CURR && around.block) around.block->locals.insert(node.u1.symbol());
    if (is_any<NODE_FLIP2, NODE_FLIP3>(&node)) found_.flip_flops.push_back(&node);
    if (leads_out(node, around)) found_.exits.push_back(&node);
  }

  void add_children(const NODE& node, Surroundings around) {
    Surroundings inside = around;
    inside.in_loop |= is_any<NODE_WHILE, NODE_UNTIL, NODE_FOR, NODE_ITER, NODE_LAMBDA>(&node);
    inside.in_rescue_clause |= node.type == NODE_RESBODY;
    inside.in_lambda |= node.type == NODE_LAMBDA;
    if (is_block_scope(&node)) {
      inside.block =
          &blocks_.emplace_back(Block{around.block, BlockLiteral(node).parameters().are_implicit()});
      for (const NODE* const leaf : leaves_of_parameters(node.u1.node()))
        inside.block->parameters.insert(leaf->u1.symbol());
    }
    // The third slot of each of those has what stands outside it, such as the call of a block.
    if (!has_chain_link(node)) add(node.u3.node(), around);
    add(node.u2.node(), inside);
    add(node.u1.node(), inside);
  }

  void add_use(NODE& node, const Block* innermost) {
    const Symbol name = name_used_by(node);
    const bool is_implicit = node.type == NODE_DVAR && (name == names::it || parameter_number(name) != 0);
    if (is_implicit && innermost && innermost->has_implicit_parameters) return;
    bool is_blocks_own = false;
    for (const Block* block = innermost; block; block = block->outer) {
      if (block->parameters.contains(name)) return;
      is_blocks_own |= block->locals.contains(name);
    }
    found_.uses.push_back({&node, name, innermost != nullptr, is_blocks_own});
  }

  std::vector<std::pair<NODE*, Surroundings>> pending_;
  std::deque<Block> blocks_;
  std::vector<std::pair<NODE*, const Block*>> names_;
  LooseEnds found_;
};

}  // namespace

LooseEnds loose_ends_of(NODE* code) { return LooseEndFinder().find(code); }

std::vector<NODE*> leaves_of_parameters(NODE* parameters) {
  std::vector<NODE*> leaves;
  for (std::vector<NODE*> pending = {parameters}; !pending.empty();) {
    NODE* const node = pending.back();
    pending.pop_back();
    if (is_any<NODE_PARAMS, NODE_ARRAY, NODE_MASGN, NODE_POSTARG>(node)) {
      pending.insert(pending.end(), {node->u3.node(), node->u2.node(), node->u1.node()});
    } else if (node) {
      leaves.push_back(node);
    }
  }
  return leaves;
}

}  // namespace rubynode::internal
