#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "code/match/template.hpp"

namespace rubynode::internal::code {

// What one placeholder stood for.
struct Binding {
  [[nodiscard]] bool is_list() const {
    return kind == Placeholder::Kind::run || kind == Placeholder::Kind::keywords;
  }

  std::string_view name;
  Placeholder::Kind kind;
  // None for a receiver that is not there. For `&$F`, the `f` of `&f`, or else the block. For a name, the
  // object that has it.
  std::vector<Object*> objects;
};

// The name that matched code is or spells: of `a`, `A`, `:a` or `"a"`. Nothing for other code.
std::optional<Name> name_in(Placeholder::Kind kind, Objects objects);
// Its text in the source, from the first object to the last; for a name, that alone.
std::string_view text_in(Placeholder::Kind kind, Objects objects);

struct Match {
  [[nodiscard]] const Binding* find(std::string_view name) const;
  // What that part of the pattern matched; null for a placeholder.
  [[nodiscard]] Object* counterpart(const Object* part) const;

  Object* object;
  std::vector<Binding> bindings = {};
  std::vector<std::pair<const Object*, Object*>> counterparts = {};
};

}  // namespace rubynode::internal::code
