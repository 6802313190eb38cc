#include "code/match/surroundings.hpp"

#include <vector>

#include "code/model/roles.hpp"
#include "code/model/scoping.hpp"

namespace rubynode::internal::code {
namespace {

bool is_class(const Object& object) {
  return object.kind == Kind::ClassDef || object.kind == Kind::ModuleDef ||
         object.kind == Kind::SingletonClassDef;
}

bool takes_jump(const Object& frame, Kind jump) {
  if (jump == Kind::Return) return frame.kind == Kind::MethodDef || frame.kind == Kind::Lambda;
  return is_closure(frame) || frame.kind == Kind::While || frame.kind == Kind::For;
}

// Whether nothing of the frame runs after it but `rescue` and `ensure`, or a block's own call.
bool is_last_in(Object& part, const Object& frame) {
  for (Object* inner = &part; inner->parent != &frame; inner = inner->parent) {
    Object& holder = *inner->parent;
    const bool is_branch = inner->is_body() && holder.kind != Kind::While && holder.kind != Kind::For;
    const bool is_clause =
        inner->kind == Kind::When || inner->kind == Kind::In || inner->kind == Kind::Rescue;
    const bool ends_statements = holder.kind == Kind::Brace && holder.list(inner->slot).back() == inner;
    if (!is_branch && !is_clause && !ends_statements && inner->kind != Kind::Block) return false;
  }
  return true;
}

// The first for which `is_wanted` holds, outside the objects that `shields` their insides.
template <typename Wanted, typename Shields>
const Object* first_exposed(Object& code, Wanted is_wanted, Shields shields) {
  for (std::vector<Object*> pending = {&code}; !pending.empty();) {
    Object& object = *pending.back();
    pending.pop_back();
    if (is_wanted(object)) return &object;
    if (!shields(object)) object.append_children(pending);
  }
  return nullptr;
}

}  // namespace

ChangeOfSurroundings::ChangeOfSurroundings(Object& source, const Object& old_frame, Object& destination,
                                           const Object& new_frame)
    : leaves_class_(is_class(old_frame) && !is_class(new_frame)),
      enters_class_(is_class(new_frame) && !is_class(old_frame)) {
  if (!is_last_in(source, old_frame) || is_last_in(destination, new_frame)) return;
  if (takes_jump(old_frame, Kind::Next)) bypassing_jump_ = Kind::Next;
  if (old_frame.kind == Kind::MethodDef) bypassing_jump_ = Kind::Return;
}

std::optional<std::string> ChangeOfSurroundings::harm_to(Object& code) const {
  const auto is_jump = [this](const Object& object) { return object.kind == bypassing_jump_; };
  const auto takes_it = [this](const Object& object) { return takes_jump(object, *bypassing_jump_); };
  if (bypassing_jump_ && first_exposed(code, is_jump, takes_it)) {
    return std::string(bypassing_jump_ == Kind::Next ? "`next`" : "`return`") +
           " would pass over what the replacement does after the matched code; rewrite this by hand";
  }
  // A block has no constants or class variables of its own, and does not see those that its class inherits.
  const auto depends_on_class = [this](Object& object) {
    if (object.kind == Kind::ClassDef || object.kind == Kind::ModuleDef ||
        object.name_text().starts_with("@@"))
      return true;
    const bool is_bare = object.kind == Kind::Constant && !object.child(field::Constant::scope) &&
                         !object.flag(field::Constant::is_top_level);
    return is_bare && (leaves_class_ || is_written(role_of(object)));
  };
  if ((leaves_class_ || enters_class_) &&
      first_exposed(code, depends_on_class, [](const Object&) { return false; }))
    return "a constant or a class variable would belong to another class; rewrite this by hand";
  return std::nullopt;
}

}  // namespace rubynode::internal::code
