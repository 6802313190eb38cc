#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "rubynode/flow.hpp"

/// A solver for your own analysis of a graph; docs/flow-api.md has an example.
namespace rubynode::flow {

enum class Direction : std::uint8_t { forward, backward };

/// The state where each block begins and where it ends, by the block's `id()`, whichever way the analysis
/// ran. A block that no edge leads to has none.
template <typename State>
struct Solution {
  std::vector<std::optional<State>> before;
  std::vector<std::optional<State>> after;
};

/// Carries `start` from the entry, or backward from the exit, along all edges until nothing changes.
/// `transfer(block, state)` gives the state on the other side of a block, and `join(a, b)` the state where
/// two paths meet. An exception can leave a block at any moment, so an edge to a handler meets both sides of
/// it. States are compared with `==`. Throws std::length_error if they do not settle.
template <typename State, typename Join, typename Transfer>
Solution<State> solve(const Graph& graph, Direction direction, const State& start, Join join,
                      Transfer transfer) {
  const bool forward = direction == Direction::forward;
  std::vector<BasicBlock> order = graph.postorder();
  if (forward) std::reverse(order.begin(), order.end());
  const std::size_t count = graph.blocks().size();
  Solution<State> solution = {std::vector<std::optional<State>>(count),
                              std::vector<std::optional<State>>(count)};
  auto& inputs = forward ? solution.before : solution.after;
  auto& outputs = forward ? solution.after : solution.before;
  std::vector<bool> stale(count);
  std::vector<bool> starts(count);

  const auto add = [&join](std::optional<State>& sum, const std::optional<State>& state) {
    if (state) sum = sum ? State(join(std::as_const(*sum), *state)) : *state;
  };
  const auto update = [&](const BasicBlock& block) {
    std::optional<State> input = starts[block.id()] ? std::optional(start) : std::nullopt;
    std::optional<State> of_handlers;
    for (const Edge& edge : forward ? block.incoming() : block.outgoing()) {
      const std::uint32_t source = (forward ? edge.from : edge.to).id();
      add(input, outputs[source]);
      if (edge.kind == EdgeKind::exception && edge.to.id() + 1 < count)
        forward ? add(input, inputs[source]) : add(of_handlers, outputs[source]);
    }
    if (!input) return;
    std::optional<State> output(std::in_place, transfer(block, State(*input)));
    add(output, of_handlers);
    if (input == inputs[block.id()] && output == outputs[block.id()]) return;
    inputs[block.id()] = std::move(input);
    outputs[block.id()] = std::move(output);
    for (const Edge& edge : forward ? block.outgoing() : block.incoming())
      stale[(forward ? edge.to : edge.from).id()] = true;
  };

  const auto settle_from = [&](std::uint32_t first) {
    constexpr std::size_t kSpareRounds = 1000;
    starts[first] = stale[first] = true;
    for (std::size_t round = 0; std::find(stale.begin(), stale.end(), true) != stale.end(); ++round) {
      if (round == kSpareRounds + count) throw std::length_error("the states of the analysis do not settle");
      for (const BasicBlock& block : order) {
        if (!stale[block.id()]) continue;
        stale[block.id()] = false;
        update(block);
      }
    }
  };

  const BasicBlock first = forward ? graph.blocks().front() : graph.blocks().back();
  if (std::find(order.begin(), order.end(), first) != order.end()) settle_from(first.id());
  // Going backward, a loop with no way out starts as the exit does: only an exception ends it.
  for (const BasicBlock& block : order) {
    if (!inputs[block.id()]) settle_from(block.id());
  }
  return solution;
}

}  // namespace rubynode::flow
