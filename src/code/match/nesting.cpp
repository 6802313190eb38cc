#include "code/match/nesting.hpp"

#include <optional>
#include <utility>

#include "code/model/roles.hpp"
#include "code/model/scoping.hpp"

namespace rubynode::internal::code {
namespace {

std::optional<Nesting::Use::Kind> use_of_class(Object& object) {
  if (object.is(Kind::Variable) && object.name_text().starts_with("@@"))
    return Nesting::Use::Kind::class_variable;
  if (object.kind != Kind::Constant || object.child(field::Constant::scope) ||
      object.flag(field::Constant::is_top_level))
    return std::nullopt;
  const Role role = role_of(object);
  return role == Role::constant || is_assigned(role) ? Nesting::Use::Kind::definition
                                                     : Nesting::Use::Kind::lookup;
}

}  // namespace

Nesting::Nesting(Object& program) {
  for (std::vector<std::pair<Object*, std::size_t>> pending = {{&program, 0}}; !pending.empty();) {
    const auto [object, body] = pending.back();
    pending.pop_back();
    if (const std::optional<Use::Kind> kind = use_of_class(*object)) {
      uses_.push_back({object, *kind, body});
      body_by_tag_.emplace(object->tag, body);
    }
    const bool is_singleton = object->kind == Kind::SingletonClassDef;
    const bool has_body = is_class(*object);
    if (has_body)
      bodies_.push_back({object->tag, body, is_singleton ? bodies_[body].owner_tag : object->tag});
    for (int slot = 0; slot < kSlots; ++slot) {
      for (Object* const child : object->list(slot))
        pending.emplace_back(child, has_body && slot == field::ClassDef::body ? bodies_.size() - 1 : body);
    }
  }
}

bool Nesting::keeps(const Use& use, const Nesting& before) const {
  const auto found = before.body_by_tag_.find(use.object->tag);
  if (found == before.body_by_tag_.end()) return true;
  std::size_t old = found->second;
  if (use.kind == Use::Kind::definition) return before.bodies_[old].tag == bodies_[use.body].tag;
  if (use.kind == Use::Kind::class_variable)
    return before.bodies_[old].owner_tag == bodies_[use.body].owner_tag;
  // More classes may come between them.
  for (std::size_t body = use.body; body != 0 && old != 0; body = bodies_[body].outer) {
    if (bodies_[body].tag == before.bodies_[old].tag) old = before.bodies_[old].outer;
  }
  return old == 0;
}

}  // namespace rubynode::internal::code
