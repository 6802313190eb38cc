#pragma once

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "code/write/planner.hpp"

namespace rubynode::internal::code {

// The plans of an object and of all below it, as one list in the order of the text.
struct Script {
  Script(Planner& planner, Object& root);

  [[nodiscard]] bool is_detached(const Task& copy, Range comment) const {
    return detached.contains({copy.region, comment.begin});
  }

  std::vector<Task> tasks;
  std::set<std::pair<const Object*, std::uint32_t>> detached;
};

// Turns each place in a list where a comment needs a line break into one. A list on one line then gets a line
// for each item.
void break_commented_lists(Script& script);

}  // namespace rubynode::internal::code
