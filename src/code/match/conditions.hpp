#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>

#include "code/match/binding.hpp"

namespace rubynode::internal::code {

class Pattern;

// A test of a whole match, by another pattern. A name that both have must stand for equal code.
struct Condition {
  enum class Relation : std::uint8_t { is, inside, has };

  Relation relation;
  bool is_negated;
  std::shared_ptr<const Pattern> pattern;
};

// Tests the matches in one tree, which must not change meanwhile. Many share what is around them, so it
// remembers what it has seen.
class ConditionTester {
 public:
  bool passes(const Condition& condition, const Match& match);

 private:
  // Whether the pattern matches that object or, by the relation, one above or below it.
  using Answers = std::unordered_map<const Object*, bool>;

  static bool is_inside(const Pattern& pattern, const Match& match, Answers& answers);
  static bool has(const Pattern& pattern, const Match& match, Answers& answers);

  std::unordered_map<const Condition*, Answers> answers_;
};

}  // namespace rubynode::internal::code
