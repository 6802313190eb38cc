#include "code/write/escalation.hpp"

#include <algorithm>

#include "code/model/edit.hpp"

namespace rubynode::internal::code {
namespace {

// After so many drafts that mend single statements, all is printed anew.
constexpr int kMostLocalDrafts = 8;

bool holds_statements(const Object& object) { return object.is_body() || object.kind == Kind::Program; }

}  // namespace

bool Escalation::escalate(Objects misread) {
  culprits_.clear();
  for (Object* const object : misread) culprits_.push_back(&statement_of(object));
  // A slip can spoil the statements after it too, so those without edits count only if there are no others.
  const auto is_unchanged = [](const Object* one) { return !one->touched && !one->placed; };
  std::ranges::all_of(culprits_, is_unchanged) ? culprits_.resize(1)
                                               : void(std::erase_if(culprits_, is_unchanged));

  raised_.clear();
  if (++drafts_ < kMostLocalDrafts) {
    for (Object* const culprit : culprits_) {
      if (culprit != &root_) mend(*culprit);
    }
    // A call such as `a -1` is misread without any edit, once `a` is a local.
    for (Object* const object : raised_.empty() ? misread : Objects()) {
      if (object->command) raise(*object, Reprint::statement);
    }
    if (raised_.empty()) mend(root_);
    return !raised_.empty();
  }
  return purpose_ != Purpose::rewrite &&
         std::exchange(reprints_[&root_], Reprint::everything) != Reprint::everything;
}

Object& Escalation::statement_of(Object* object) const {
  while (object != &root_ && !holds_statements(*object->parent)) object = object->parent;
  return *object;
}

bool Escalation::raise(Object& statement, Reprint most) {
  if (raised_.contains(&statement)) return true;
  Reprint& reprint = reprints_[&statement];
  if (reprint >= most) return false;
  reprint = static_cast<Reprint>(static_cast<int>(reprint) + 1);
  raised_.insert(&statement);
  touch(statement);
  return true;
}

// The edited statements inside it and, if those are printed anew already, itself or what holds it. A rewrite
// would rather skip a match than reformat what is around it.
void Escalation::mend(Object& culprit) {
  bool any = false;
  std::vector<std::pair<Object*, Object*>> pending = {{&culprit, &culprit}};
  for (std::vector<Object*> children; !pending.empty(); children.clear()) {
    const auto [object, statement] = pending.back();
    pending.pop_back();
    if (object->original || object->placed) any = raise(*statement, Reprint::statement) || any;
    object->append_children(children);
    for (Object* const child : children) {
      if (child->touched || child->placed)
        pending.emplace_back(child, holds_statements(*object) ? child : statement);
    }
  }
  if (any || purpose_ == Purpose::rewrite) return;
  for (Object* statement = &culprit; !raise(*statement, Reprint::everything) && statement != &root_;)
    statement = &statement_of(statement->parent);
}

}  // namespace rubynode::internal::code
