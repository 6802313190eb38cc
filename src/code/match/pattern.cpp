#include "code/match/pattern.hpp"

#include <algorithm>
#include <deque>
#include <stdexcept>

#include "base/ascii.hpp"
#include "code/from_nodes/reader.hpp"
#include "code/model/equality.hpp"
#include "code/model/roles.hpp"

namespace rubynode::internal::code {
namespace {

bool is_hole_name(std::string_view name) {
  const auto is_capital = [](char c) { return is_upper(c) || is_digit(c) || c == '_'; };
  return name.size() > 1 && name[0] == '$' && is_upper(name[1]) &&
         std::all_of(name.begin() + 1, name.end(), is_capital);
}

Object& inside_parentheses(Object& object) { return object.is_body() ? object : without_parentheses(object); }

// A name that the pattern reads as a call may be a local where it is looked for.
bool labels_agree(Object& pattern, Object& code) {
  if (pattern.name_text() != code.name_text()) return false;
  return same_label(pattern, code) || (is(pattern.node, NODE_VCALL) && is_local(code));
}

// Matches one object. Only a run with another after it in its list leaves a choice, and so recurses.
class Matcher {
 public:
  explicit Matcher(Object& root) : root_(root) {}

  std::optional<Match> match(Object& object) {
    Object* const pattern = &root_;
    Object* const code = &object;
    Match found = {&object};
    if (!solve({{{&pattern, 1}, {&code, 1}}}, found)) return std::nullopt;
    return found;
  }

 private:
  // Two lists that must match item by item.
  struct Goal {
    Objects patterns;
    Objects code;
  };

  static bool bind(Match& found, const Object& hole, Objects objects, bool is_run) {
    const Binding* const earlier = found.find(hole.name_text());
    if (!earlier) found.bindings.push_back({hole.name_text(), {objects.begin(), objects.end()}, is_run});
    return !earlier || std::equal(objects.begin(), objects.end(), earlier->objects.begin(),
                                  earlier->objects.end(), [](Object* a, Object* b) { return equal(*a, *b); });
  }

  bool solve(std::vector<Goal> goals, Match& found) {
    while (!goals.empty()) {
      const auto [patterns, code] = goals.back();
      goals.pop_back();
      if (patterns.empty()) {
        if (!code.empty()) return false;
      } else if (Template::run(*patterns.front())) {
        return solve_run(goals, {patterns, code}, found);
      } else {
        if (code.empty()) return false;
        goals.push_back({patterns.subspan(1), code.subspan(1)});
        if (!match_one(*patterns.front(), *code.front(), goals, found)) return false;
      }
    }
    return true;
  }

  bool solve_run(const std::vector<Goal>& others, Goal goal, Match& found) {
    const Objects rest = goal.patterns.subspan(1);
    const auto fixed = static_cast<std::size_t>(
        std::count_if(rest.begin(), rest.end(), [](Object* one) { return !Template::run(*one); }));
    if (goal.code.size() < fixed) return false;
    const std::size_t most = goal.code.size() - fixed;
    for (std::size_t size = fixed == rest.size() ? most : 0; size <= most; ++size) {
      // Most lengths fail at the next item, which is cheaper to see than the run is to bind.
      if (!rest.empty() && !could_match(*rest.front(), goal.code.subspan(size))) continue;
      Match attempt = found;
      std::vector<Goal> goals = others;
      goals.push_back({rest, goal.code.subspan(size)});
      if (bind(attempt, *Template::run(*goal.patterns.front()), goal.code.first(size), true) &&
          solve(goals, attempt)) {
        found = std::move(attempt);
        return true;
      }
    }
    return false;
  }

  static bool could_match(Object& pattern, Objects code) {
    return Template::run(pattern) || Template::hole(pattern) ||
           (!code.empty() && labels_agree(inside_parentheses(pattern), inside_parentheses(*code.front())));
  }

  bool match_one(Object& outer_pattern, Object& outer_code, std::vector<Goal>& goals, Match& found) {
    if (const Object* const hole = Template::hole(outer_pattern)) {
      Object* const code = &outer_code;
      const bool is_whole =
          code->is_body() || code->kind == Kind::Targets || accepts(Role::expression, *code);
      return is_whole && bind(found, *hole, {&code, 1}, false);
    }
    Object& pattern = inside_parentheses(outer_pattern);
    Object& code = inside_parentheses(outer_code);
    if (!labels_agree(pattern, code)) return false;
    found.counterparts.emplace_back(&outer_pattern, &outer_code);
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
  std::deque<std::vector<Object*>> lists_;
};

// Text that every match has.
std::string_view needle_of(Object& root) {
  std::string_view longest;
  for (Object* const object : all_of(root, Kind::Node)) {
    std::string_view name = object->name_text();
    // `a.()` and `a[]` do not spell the names of their methods.
    if (Template::hole(*object) || object->is(Kind::Interpolated) || name == "call") continue;
    if (!name.empty() && (name.front() == '[' || name.ends_with('@'))) name = name.substr(0, 1);
    if (object->kind == Kind::Replacement && name.ends_with('=')) name.remove_suffix(1);
    if (name.size() > longest.size()) longest = name;
  }
  return longest;
}

// One in a heredoc's body counts at its opener too, because that is what the ranges around it hold.
std::vector<std::uint32_t> offsets_of(std::string_view needle, const Origin& origin) {
  std::vector<std::uint32_t> offsets;
  for (std::size_t at = 0; (at = origin.text().find(needle, at)) != std::string_view::npos; ++at)
    offsets.push_back(static_cast<std::uint32_t>(at));
  const auto written = std::ssize(offsets);
  for (const Heredoc& heredoc : origin.document()->heredocs) {
    const auto inside = std::lower_bound(offsets.begin(), offsets.begin() + written, heredoc.body.begin);
    if (inside != offsets.begin() + written && *inside < heredoc.body.end)
      offsets.push_back(heredoc.opener.begin);
  }
  std::inplace_merge(offsets.begin(), offsets.begin() + written, offsets.end());
  return offsets;
}

}  // namespace

const Binding* Match::find(std::string_view name) const {
  const auto found =
      std::find_if(bindings.begin(), bindings.end(), [name](const Binding& one) { return one.name == name; });
  return found == bindings.end() ? nullptr : &*found;
}

Template::Template(const std::shared_ptr<Document>& document) : root_(&read_statements(*forest_, document)) {
  // This reads every object, so that nothing changes later.
  if (all_of(*root_, Kind::Node).size() > kMostObjects)
    throw std::invalid_argument("a pattern or replacement may have " + std::to_string(kMostObjects) +
                                " parts at most");
}

void Template::excuse_context(Document& document) {
  const auto lacks_context = [](const Problem& problem) {
    return problem.error == Error::jump_outside_loop || problem.error == Error::retry_outside_rescue ||
           problem.error == Error::yield_outside_method || problem.error == Error::nothing_to_forward;
  };
  const std::vector<Problem>& problems = document.diagnostics.problems();
  if (std::all_of(problems.begin(), problems.end(), lacks_context)) document.diagnostics.truncate(0);
}

Object* Template::hole(Object& object) {
  Object& inner = without_parentheses(object);
  return inner.kind == Kind::Variable && is_hole_name(inner.name_text()) ? &inner : nullptr;
}

Object* Template::run(Object& object) {
  Object* const value = object.kind == Kind::Splat ? object.child(field::Splat::value) : nullptr;
  return value ? hole(*value) : nullptr;
}

Pattern::Pattern(const std::shared_ptr<Document>& document) : code_(document), needle_(needle_of(root())) {
  if (root().kind == Kind::Program) throw std::invalid_argument("the pattern must be one statement");
}

bool Pattern::may_stand_as(Object& object, Role role) const {
  if (object.is_body() || &without_parentheses(object) != &object) return false;
  if (Template::hole(root())) return is_value(role);
  if (!labels_agree(without_parentheses(root()), object)) return false;
  // What is set is no call, and a local that is set is not the call of that name.
  return role != Role::part && !(is_written(role) && (object.is(Kind::Call) || is_local(object)));
}

std::optional<Match> Pattern::match(Object& object) const { return Matcher(root()).match(object); }

std::vector<Match> Pattern::find_in(Object& program) const {
  const std::vector<std::uint32_t> offsets =
      needle_.empty() ? std::vector<std::uint32_t>() : offsets_of(needle_, *program.origin);
  const auto has_needle = [&](Range range) {
    const auto next = std::lower_bound(offsets.begin(), offsets.end(), range.begin);
    return needle_.empty() || (next != offsets.end() && *next < range.end);
  };
  std::vector<Match> matches;
  std::vector<Object*> children;
  for (std::vector<std::pair<Object*, Role>> pending = {{&program, Role::body}}; !pending.empty();
       children.clear()) {
    const auto [object, role] = pending.back();
    pending.pop_back();
    if (object != &program && may_stand_as(*object, role)) {
      if (std::optional<Match> found = match(*object)) matches.push_back(std::move(*found));
    }
    object->append_children(children);
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
      if (has_needle((*child)->written.range))
        pending.emplace_back(*child, child_role(object->kind, role, (*child)->slot));
    }
  }
  return matches;
}

}  // namespace rubynode::internal::code
