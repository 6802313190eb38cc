#include "code/match/surroundings.hpp"

#include <vector>

#include "code/model/scoping.hpp"

namespace rubynode::internal::code {
namespace {

bool takes_jump(const Object& frame, Kind jump) {
  if (jump == Kind::Return) return frame.kind == Kind::MethodDef || frame.kind == Kind::Lambda;
  return is_closure(frame) || frame.kind == Kind::While || frame.kind == Kind::For ||
         frame.kind == Kind::EndBlock;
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

// Whether the frame's body begins with it.
bool is_first_in(Object& part, const Object& frame) {
  Object* inner = &part;
  while (inner->parent->kind == Kind::Brace && inner->parent->child(inner->slot) == inner)
    inner = inner->parent;
  return inner->is_body() && inner->parent == &frame;
}

// Whether the code has such a jump that leaves it.
bool jumps_out(Object& code, Kind jump) {
  for (std::vector<Object*> pending = {&code}; !pending.empty();) {
    Object& object = *pending.back();
    pending.pop_back();
    if (object.kind == jump) return true;
    if (!takes_jump(object, jump)) object.append_children(pending);
  }
  return false;
}

}  // namespace

ChangeOfSurroundings::ChangeOfSurroundings(Object& source, const Object& old_frame, Object& destination,
                                           const Object& new_frame)
    : moves_start_(takes_jump(old_frame, Kind::Redo) &&
                   is_first_in(source, old_frame) != is_first_in(destination, new_frame)) {
  if (!is_last_in(source, old_frame) || is_last_in(destination, new_frame)) return;
  if (takes_jump(old_frame, Kind::Next)) bypassing_jump_ = Kind::Next;
  if (old_frame.kind == Kind::MethodDef) bypassing_jump_ = Kind::Return;
}

std::optional<std::string> ChangeOfSurroundings::harm_to(Object& code) const {
  if (bypassing_jump_ && jumps_out(code, *bypassing_jump_)) {
    return std::string(bypassing_jump_ == Kind::Next ? "`next`" : "`return`") +
           " would pass over what the replacement does after the matched code; rewrite this by hand";
  }
  if (moves_start_ && jumps_out(code, Kind::Redo))
    return "`redo` would repeat other code before the matched code; rewrite this by hand";
  return std::nullopt;
}

}  // namespace rubynode::internal::code
