#include "code/match/conditions.hpp"

#include <algorithm>
#include <vector>

#include "code/match/pattern.hpp"

namespace rubynode::internal::code {

bool ConditionTester::passes(const Condition& condition, const Match& match) {
  const Pattern& pattern = *condition.pattern;
  if (condition.relation == Condition::Relation::is)
    return pattern.match(*match.object, match.bindings).has_value() != condition.is_negated;
  const auto is_shared = [&match](const Placeholder& one) { return match.find(one.name) != nullptr; };
  Answers for_this_match;
  Answers& answers =
      std::ranges::any_of(pattern.code().placeholders(), is_shared) ? for_this_match : answers_[&condition];
  const auto test = condition.relation == Condition::Relation::inside ? is_inside : has;
  return test(pattern, match, answers) != condition.is_negated;
}

bool ConditionTester::is_inside(const Pattern& pattern, const Match& match, Answers& answers) {
  std::vector<const Object*> passed;
  bool answer = false;
  for (Object* above = match.object->parent; above && !answer; above = above->parent) {
    if (const auto known = answers.find(above); known != answers.end()) {
      answer = known->second;
      break;
    }
    passed.push_back(above);
    answer = pattern.match(*above, match.bindings).has_value();
  }
  for (const Object* const above : passed) answers.emplace(above, answer);
  return answer;
}

bool ConditionTester::has(const Pattern& pattern, const Match& match, Answers& answers) {
  std::vector<Object*> children;
  match.object->append_children(children);
  // Parents first.
  std::vector<Object*> unknown;
  for (std::vector<Object*> pending = children; !pending.empty();) {
    Object* const object = pending.back();
    pending.pop_back();
    if (!answers.emplace(object, false).second) continue;
    unknown.push_back(object);
    object->append_children(pending);
  }
  const auto is_found = [&answers](const Object* object) { return answers.at(object); };
  std::vector<Object*> below;
  for (auto object = unknown.rbegin(); object != unknown.rend(); ++object, below.clear()) {
    (*object)->append_children(below);
    answers[*object] = std::ranges::any_of(below, is_found) || pattern.match(**object, match.bindings);
  }
  return std::ranges::any_of(children, is_found);
}

}  // namespace rubynode::internal::code
