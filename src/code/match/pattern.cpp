#include "code/match/pattern.hpp"

#include <algorithm>
#include <stdexcept>

#include "code/model/equality.hpp"
#include "code/model/roles.hpp"

namespace rubynode::internal::code {
namespace {

// Text that every match has.
std::string_view needle_of(Object& root) {
  std::string_view longest;
  for (Object* const object : all_of(root, Kind::Node)) {
    std::string_view name = object->name_text();
    // `a.()` and `a[]` do not spell the names of their methods.
    if (Template::placeholder(*object) || object->is(Kind::Interpolated) || object->kind == Kind::Opaque ||
        name == "call")
      continue;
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

Pattern::Pattern(const TemplateSource& source, BareNames bare_names)
    : code_(source), bare_names_(bare_names), needle_(needle_of(root())) {
  if (root().kind == Kind::Program) throw std::invalid_argument("the pattern must be one statement");
}

bool Pattern::may_stand_as(Object& object, Role role) const {
  if (object.is_body() || &without_parentheses(object) != &object) return false;
  if (Template::placeholder(root())) return is_value(role);
  if (!labels_agree(without_parentheses(root()), object, bare_names_)) return false;
  // What is set is no call, and a local that is set is not the call of that name.
  return role != Role::part && !(is_written(role) && (object.is(Kind::Call) || is_local(object)));
}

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
