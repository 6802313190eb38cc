#include "code/match/replacement.hpp"

#include <algorithm>
#include <stdexcept>

#include "code/match/substitution.hpp"
#include "code/model/equality.hpp"
#include "code/model/roles.hpp"

namespace rubynode::internal::code {
namespace {

bool takes_block(const Object& object) {
  return object.kind == Kind::Call || object.kind == Kind::Internal || object.kind == Kind::Super;
}

// From the innermost.
std::vector<const Object*> frames_around(const Object& placeholder) {
  std::vector<const Object*> frames;
  for (const Object* inner = &placeholder; inner->parent; inner = inner->parent) {
    const Object& holder = *inner->parent;
    const int first_inside = holder.kind == Kind::For ? field::For::body : first_scoped_slot(holder) % kSlots;
    if (is_frame(holder) && inner->slot >= first_inside) frames.push_back(&holder);
  }
  return frames;
}

bool is_rescue(const Object* frame) {
  return frame->kind == Kind::Rescue || frame->kind == Kind::RescueModifier;
}

// Blocks are told apart by the names of their calls.
bool look_alike(const Object* one, const Object* other) {
  if (is_rescue(one)) return is_rescue(other);
  return one->kind == other->kind &&
         (one->kind != Kind::Block || one->parent->name_text() == other->parent->name_text());
}

}  // namespace

Replacement::Replacement(const Pattern& pattern, const TemplateSource& source)
    : pattern_(pattern), code_(source) {
  check_placeholders();
  find_block_receivers();
  for (Object* const destination : code_.placeholders()) {
    pair_frames(
        **std::ranges::find(pattern.code().placeholders(), destination->name_text(), &Object::name_text),
        *destination);
  }
}

void Replacement::check_placeholders() const {
  const Objects given = pattern_.code().placeholders();
  for (Object* const placeholder : code_.placeholders()) {
    const std::string name(placeholder->name_text());
    const auto source = std::ranges::find(given, name, &Object::name_text);
    if (source == given.end())
      throw std::invalid_argument("the pattern has no " + name + "; for the global variable, write \\" +
                                  name);
    if (!Template::splat_around(**source)) continue;
    const Object* const splat = Template::splat_around(*placeholder);
    if (!splat) {
      throw std::invalid_argument(name + " stands for several arguments, so write *" + name +
                                  " in the replacement too");
    }
    if (field_at(splat->parent->kind, splat->slot)->shape != FieldSchema::Shape::list)
      throw std::invalid_argument('*' + name + " must stand in a list");
  }
}

void Replacement::find_block_receivers() {
  Object& call = without_parentheses(pattern_.root());
  const Objects arguments = takes_block(call) ? call.list(field::Call::args) : Objects();
  const Object* const rest = arguments.empty() ? nullptr : Template::run(*arguments.back());
  for (Object* const placeholder : rest ? code_.placeholders() : Objects()) {
    if (placeholder->name_text() != rest->name_text()) continue;
    Object* const holder = Template::splat_around(*placeholder)->parent;
    if (takes_block(*holder)) block_receivers_.push_back(holder);
  }
}

// Like goes with like. The rest pair up in order if they are equally many, as `while` does with `loop do`.
void Replacement::pair_frames(Object& source, Object& destination) {
  std::vector<const Object*> old_frames = frames_around(source);
  std::vector<const Object*> new_frames;
  for (const Object* const frame : frames_around(destination)) {
    const auto like =
        std::ranges::find_if(old_frames, [frame](const Object* old) { return look_alike(frame, old); });
    if (like != old_frames.end()) {
      predecessors_.emplace(frame, *like);
      old_frames.erase(like);
    } else if (!is_rescue(frame)) {
      new_frames.push_back(frame);
    }
  }
  std::erase_if(old_frames, is_rescue);
  for (std::size_t index = 0; old_frames.size() == new_frames.size() && index < new_frames.size(); ++index)
    predecessors_.emplace(new_frames[index], old_frames[index]);
}

Object* Replacement::unmentioned_block(const Match& match) const {
  Object& call = without_parentheses(pattern_.root());
  const bool is_silent = takes_block(call) && !call.child(field::Call::block) && takes_block(*match.object);
  return is_silent ? match.object->child(field::Call::block) : nullptr;
}

std::optional<std::string> Replacement::refusal(const Match& match) const {
  if (unmentioned_block(match) &&
      (block_receivers_.size() != 1 || block_receivers_.front()->child(field::Call::block))) {
    return "the call has a block, and the replacement has no place for it; end the pattern's arguments with "
           "*$REST and pass those to one call, or write the block in the pattern";
  }
  Object& root = code_.root();
  const Role role = role_of(*match.object);
  if (root.kind == Kind::Program && root.list(field::Program::body).empty() && role != Role::statement)
    return "an empty replacement removes only a statement, and this is not one; replace it with `nil`";
  if (!is_value(role) && !accepts(role, root))
    return "only " + std::string(describe(role)) + " can stand here; match the code around it too";
  return std::nullopt;
}

void Replacement::apply(const Match& match, Meaning& meaning) const {
  Substitution(*this, match, meaning).apply();
}

}  // namespace rubynode::internal::code
