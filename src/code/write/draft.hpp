#pragma once

#include <string>

#include "code/write/plan.hpp"

namespace rubynode::internal::code {

// What becomes of the comments in code that was removed or replaced.
enum class LostComments : std::uint8_t { dropped, kept };

// The text of the snapshot's root as the Planner has it, not yet checked.
std::string draft(const Snapshot& snapshot, const Reprints& reprints, LostComments lost);

}  // namespace rubynode::internal::code
