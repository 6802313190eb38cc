#include "code/match/matcher.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "code/match/template.hpp"
#include "code/model/equality.hpp"
#include "code/model/roles.hpp"

namespace rubynode::internal::code {
namespace {

Object& inside_parentheses(Object& object) { return object.is_body() ? object : without_parentheses(object); }

// Only a run leaves a choice, so this recurses once for each run of the pattern.
class Matcher {
 public:
  Matcher(Object& root, BareNames bare_names) : root_(root), bare_names_(bare_names) {}

  std::optional<Match> match(Object& object) {
    Object* const pattern = &root_;
    Object* const code = &object;
    if (!solve({{{&pattern, 1}, {&code, 1}}})) return std::nullopt;
    Match found = {.object = &object, .counterparts = std::move(counterparts_)};
    for (const Bound& one : bound_)
      found.bindings.push_back({one.name, {one.objects.begin(), one.objects.end()}, one.is_run});
    return found;
  }

 private:
  // Two lists that must match item by item.
  struct Goal {
    Objects patterns;
    Objects code;
  };

  struct Bound {
    std::string_view name;
    Objects objects;
    bool is_run;
  };

  bool bind(const Object& placeholder, Objects objects, bool is_run) {
    const auto earlier = std::ranges::find(bound_, placeholder.name_text(), &Bound::name);
    if (earlier == bound_.end()) {
      bound_.push_back({placeholder.name_text(), objects, is_run});
      return true;
    }
    ++comparisons_;
    return std::ranges::equal(objects, earlier->objects, [](Object* a, Object* b) { return equal(*a, *b); });
  }

  bool solve(std::vector<Goal> goals) {
    while (!goals.empty()) {
      const auto [patterns, code] = goals.back();
      goals.pop_back();
      if (patterns.empty()) {
        if (!code.empty()) return false;
      } else if (Template::run(*patterns.front())) {
        return solve_run(goals, {patterns, code});
      } else {
        if (code.empty()) return false;
        goals.push_back({patterns.subspan(1), code.subspan(1)});
        if (!match_one(*patterns.front(), code.first(1), goals)) return false;
      }
    }
    return true;
  }

  bool solve_run(const std::vector<Goal>& others, Goal goal) {
    const Object& run = *Template::run(*goal.patterns.front());
    const std::pair<const Object*, const Object*> list = {&run,
                                                          goal.code.empty() ? nullptr : goal.code.back()};
    const auto failure = failures_.find(list);
    if (failure != failures_.end() && goal.code.size() <= failure->second) return false;

    const Objects rest = goal.patterns.subspan(1);
    const auto fixed = static_cast<std::size_t>(
        std::ranges::count_if(rest, [](Object* one) { return !Template::run(*one); }));
    const std::size_t comparisons = comparisons_;
    const std::size_t bound = bound_.size();
    const std::size_t counterparts = counterparts_.size();
    const std::size_t spare = goal.code.size() - std::min(fixed, goal.code.size());
    for (std::size_t size = fixed == rest.size() ? spare : 0; size <= spare; ++size) {
      std::vector<Goal> goals = others;
      goals.push_back({rest, goal.code.subspan(size)});
      if (bind(run, goal.code.first(size), true) && solve(std::move(goals))) return true;
      bound_.resize(bound);
      counterparts_.resize(counterparts);
    }
    if (comparisons_ == comparisons && !goal.code.empty()) failures_[list] = goal.code.size();
    return false;
  }

  // `item` is one object, as part of a list that outlives the match.
  bool match_one(Object& outer_pattern, Objects item, std::vector<Goal>& goals) {
    Object& outer_code = *item.front();
    if (const Object* const placeholder = Template::placeholder(outer_pattern)) {
      const bool is_whole =
          outer_code.is_body() || outer_code.kind == Kind::Targets || accepts(Role::expression, outer_code);
      return is_whole && bind(*placeholder, item, false);
    }
    Object& pattern = inside_parentheses(outer_pattern);
    Object& code = inside_parentheses(outer_code);
    if (!labels_agree(pattern, code, bare_names_)) return false;
    counterparts_.emplace_back(&outer_pattern, &outer_code);
    for (int slot = kSlots; slot-- > 0;) {
      const bool is_block = slot == field::Call::block && pattern.is(Kind::Application);
      if (is_block && &outer_pattern == &root_ && !pattern.child(slot)) continue;
      if (pattern.list(slot).empty() && code.list(slot).empty()) continue;
      const Objects patterns = lists_.emplace_back(significant(pattern, slot));
      goals.push_back({patterns, lists_.emplace_back(significant(code, slot))});
    }
    return true;
  }

  Object& root_;
  const BareNames bare_names_;
  std::vector<Bound> bound_;
  std::vector<std::pair<const Object*, Object*>> counterparts_;
  std::deque<std::vector<Object*>> lists_;
  // For a run and the last item of a list: the most items with which it has failed. It would fail with fewer
  // too, so several runs in one list cost no more than one. That holds unless a name that occurs twice had
  // a say, which `comparisons_` shows.
  std::map<std::pair<const Object*, const Object*>, std::size_t> failures_;
  std::size_t comparisons_ = 0;
};

}  // namespace

const Binding* Match::find(std::string_view name) const {
  const auto found = std::ranges::find(bindings, name, &Binding::name);
  return found == bindings.end() ? nullptr : &*found;
}

Object* Match::counterpart(const Object* part) const {
  const auto found =
      std::ranges::find_if(counterparts, [part](const auto& pair) { return pair.first == part; });
  return found == counterparts.end() ? nullptr : found->second;
}

bool labels_agree(Object& pattern, Object& code, BareNames bare_names) {
  if (pattern.name_text() != code.name_text()) return false;
  return same_label(pattern, code) ||
         (bare_names == BareNames::calls_and_locals && is(pattern.node, NODE_VCALL) && is_local(code));
}

std::optional<Match> match_object(Object& pattern, Object& code, BareNames bare_names) {
  return Matcher(pattern, bare_names).match(code);
}

}  // namespace rubynode::internal::code
