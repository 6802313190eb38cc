#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "code/model/object.hpp"

namespace rubynode::internal::code {

// The class bodies around the constants and class variables of one tree, by the tags of its objects.
class Nesting {
 public:
  // An object whose meaning depends on them.
  struct Use {
    enum class Kind : std::uint8_t { definition, lookup, class_variable };

    const Object* object;
    Kind kind;
    // An index of `bodies_`.
    std::size_t body;
  };

  explicit Nesting(Object& program);

  [[nodiscard]] const std::vector<Use>& uses() const { return uses_; }

  // Whether one of our uses belongs to, or searches, the classes that the use with its tag did `before`.
  [[nodiscard]] bool keeps(const Use& use, const Nesting& before) const;

 private:
  struct Body {
    std::uint32_t tag;
    std::size_t outer;
    // The nearest that is no `class <<`, where class variables belong.
    std::uint32_t owner_tag;
  };

  // The first is the top level.
  std::vector<Body> bodies_ = {{0, 0, 0}};
  std::vector<Use> uses_;
  std::unordered_map<std::uint32_t, std::size_t> body_by_tag_;
};

}  // namespace rubynode::internal::code
