#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "code/match/binding.hpp"

namespace rubynode::internal::code {

// What a name such as `total` matches, if the pattern does not set it.
enum class BareNames : std::uint8_t { calls, calls_and_locals };

// A test that the code in one placeholder must pass.
struct Constraint {
  std::string placeholder;
  std::function<bool(Placeholder::Kind, Objects)> allows;
};

struct MatchRules {
  BareNames bare_names;
  std::span<const Constraint> constraints = {};
  // Names that another pattern has bound already.
  std::span<const Binding> known = {};
  // To find near misses: any call may have either dot, and the outermost any receiver or none.
  bool is_lenient = false;
};

// Whether the two agree, children aside.
bool labels_agree(const Template& pattern, Object& part, Object& code, const MatchRules& rules);

// Matches the code as a whole. A call may have a block that the pattern's outermost call does not mention.
std::optional<Match> match_object(const Template& pattern, Object& code, const MatchRules& rules);

}  // namespace rubynode::internal::code
