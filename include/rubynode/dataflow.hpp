#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "rubynode/flow.hpp"

/// A solver for your own analysis of a graph; docs/library/flow-api.md has an example.
namespace rubynode::flow {

enum class Direction : std::uint8_t { forward, backward };

/// The state where each block begins and where it ends, by the block's `id()`, whichever way the analysis
/// ran. A block that no edge leads to has none.
template <typename State>
struct Solution {
  std::vector<std::optional<State>> before;
  std::vector<std::optional<State>> after;
};

namespace detail {

// The work of `solve`, below. A block's input is its side that faces the start, and its output the other.
template <typename State, typename Join, typename Transfer>
class Solver {
 public:
  Solver(const Graph& graph, Direction direction, State start, Join join, Transfer transfer)
      : forward_(direction == Direction::forward),
        start_(std::move(start)),
        join_(std::move(join)),
        transfer_(std::move(transfer)),
        order_(graph.postorder()),
        inputs_(graph.blocks().size()),
        outputs_(inputs_.size()),
        starts_(inputs_.size()),
        stale_(inputs_.size()) {
    if (forward_) std::reverse(order_.begin(), order_.end());
  }

  Solution<State> solve() && {
    const auto is_first = [this](const BasicBlock& block) {
      return block.id() == (forward_ ? 0 : exit_id());
    };
    if (const auto first = std::find_if(order_.begin(), order_.end(), is_first); first != order_.end())
      settle_from(*first);
    // Going backward, a loop with no way out starts as the exit does: only an exception ends it.
    for (const BasicBlock& block : order_) {
      if (!inputs_[block.id()]) settle_from(block);
    }
    if (!forward_) std::swap(inputs_, outputs_);
    return {std::move(inputs_), std::move(outputs_)};
  }

 private:
  [[nodiscard]] std::size_t exit_id() const { return inputs_.size() - 1; }

  void settle_from(const BasicBlock& first) {
    constexpr std::size_t kSpareRounds = 1000;
    starts_[first.id()] = stale_[first.id()] = true;
    for (std::size_t round = 0; std::find(stale_.begin(), stale_.end(), true) != stale_.end(); ++round) {
      if (round == kSpareRounds + order_.size())
        throw std::length_error("the states of the analysis do not settle");
      for (const BasicBlock& block : order_) {
        if (stale_[block.id()]) update(block);
      }
    }
  }

  void add(std::optional<State>& sum, const std::optional<State>& state) {
    if (state) sum = sum ? join_(*sum, *state) : *state;
  }

  void update(const BasicBlock& block) {
    stale_[block.id()] = false;
    std::optional<State> input = starts_[block.id()] ? std::optional(start_) : std::nullopt;
    std::optional<State> of_handlers;
    for (const Edge& edge : forward_ ? block.incoming() : block.outgoing()) {
      const std::uint32_t source = (forward_ ? edge.from : edge.to).id();
      add(input, outputs_[source]);
      if (edge.kind != EdgeKind::exception || edge.to.id() == exit_id()) continue;
      forward_ ? add(input, inputs_[source]) : add(of_handlers, outputs_[source]);
    }
    std::optional<State> output(std::in_place, transfer_(block, std::as_const(*input)));
    add(output, of_handlers);
    if (input == inputs_[block.id()] && output == outputs_[block.id()]) return;
    inputs_[block.id()] = std::move(input);
    outputs_[block.id()] = std::move(output);
    for (const Edge& edge : forward_ ? block.outgoing() : block.incoming()) {
      stale_[(forward_ ? edge.to : edge.from).id()] = true;
    }
  }

  bool forward_;
  State start_;
  Join join_;
  Transfer transfer_;
  std::vector<BasicBlock> order_;
  // These four are by a block's id.
  std::vector<std::optional<State>> inputs_;
  std::vector<std::optional<State>> outputs_;
  std::vector<bool> starts_;
  std::vector<bool> stale_;
};

}  // namespace detail

/// Carries `start` from the entry, or backward from the exit, along all edges until nothing changes.
/// `transfer(block, state)` gives the state on the other side of a block, and `join(a, b)` the state where
/// two paths meet. An exception can leave a block at any moment, so an edge to a handler meets both sides of
/// it. States are compared with `==`. Throws std::length_error if they do not settle.
template <typename State, typename Join, typename Transfer>
Solution<State> solve(const Graph& graph, Direction direction, State start, Join join, Transfer transfer) {
  return detail::Solver(graph, direction, std::move(start), std::move(join), std::move(transfer)).solve();
}

}  // namespace rubynode::flow
