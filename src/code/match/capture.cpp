#include "code/match/capture.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "code/model/roles.hpp"
#include "context/scopes.hpp"

namespace rubynode::internal::code {
namespace {

// A name once for each block that declares it. Every block declares kImplicitName.
using DeclaredNames = std::multiset<std::string_view>;

// Stands for `it` and for `_1` to `_9`.
constexpr std::string_view kImplicitName = "_1";

void add_declared(Object& object, DeclaredNames& names) {
  if (!object.is(Kind::Function)) return;
  names.insert(kImplicitName);
  for (Object* const outer : object.list(field::Function::params)) {
    for (const Object* const parameter : all_of(*outer, Kind::Parameter))
      names.insert(parameter->name_text());
  }
}

DeclaredNames declared_around(Object& hole) {
  DeclaredNames names;
  for (Object* above = hole.parent; above; above = above->parent) add_declared(*above, names);
  return names;
}

bool reads_from_outside(Objects code, std::string_view name) {
  for (std::vector<Object*> pending(code.begin(), code.end()); !pending.empty();) {
    Object& object = *pending.back();
    pending.pop_back();
    if (is_local(object)) {
      const bool is_implicit = parameter_number(object.name) != 0 || object.name_text() == "it";
      if (object.name_text() == name || (is_implicit && name == kImplicitName)) return true;
    }
    DeclaredNames own;
    add_declared(object, own);
    if (!own.contains(name)) object.append_children(pending);
  }
  return false;
}

}  // namespace

bool is_captured(Objects code, Object& from, Object& to) {
  std::vector<std::string_view> changed;
  std::ranges::set_symmetric_difference(declared_around(from), declared_around(to),
                                        std::back_inserter(changed));
  return std::ranges::any_of(changed,
                             [code](std::string_view name) { return reads_from_outside(code, name); });
}

}  // namespace rubynode::internal::code
