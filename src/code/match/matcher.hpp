#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "code/model/object.hpp"

namespace rubynode::internal::code {

// What one `$NAME` stood for.
struct Binding {
  std::string_view name;
  std::vector<Object*> objects;
  // It was `*$NAME`.
  bool is_run;
};

struct Match {
  [[nodiscard]] const Binding* find(std::string_view name) const;
  // What that part of the pattern matched; null for a placeholder.
  [[nodiscard]] Object* counterpart(const Object* part) const;

  Object* object;
  std::vector<Binding> bindings = {};
  std::vector<std::pair<const Object*, Object*>> counterparts = {};
};

// What a name such as `total` matches, if the pattern does not set it.
enum class BareNames : std::uint8_t { calls, calls_and_locals };

// Whether the two agree, children aside.
bool labels_agree(Object& pattern, Object& code, BareNames bare_names);

// Matches the code as a whole. A call may have a block that the pattern's outermost call does not mention.
std::optional<Match> match_object(Object& pattern, Object& code, BareNames bare_names);

}  // namespace rubynode::internal::code
