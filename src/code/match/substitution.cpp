#include "code/match/substitution.hpp"

#include <algorithm>

#include "code/model/edit.hpp"
#include "code/model/equality.hpp"
#include "code/model/scalars.hpp"

namespace rubynode::internal::code {
namespace {

void copy_text(const Object& from, Object& to) {
  const Symbol symbol = from.value.symbol();
  symbol ? set_text(to, symbol->text, symbol->encoding)
         : set_text(to, from.value.literal()->text, from.value.literal()->encoding);
}

// Whether `code`, which `pattern` matched, can be edited to say what `part` of the replacement does.
bool same_form(Object& part, Object& pattern, const Object& code) {
  Marks ours = part.marks;
  Marks theirs = pattern.marks;
  if (part.is(Kind::Call) &&
      (part.list(field::Call::args).empty() || pattern.list(field::Call::args).empty())) {
    ours -= Mark::parens;
    theirs -= Mark::parens;
  }
  if (part.kind != pattern.kind || part.kind != code.kind || ours != theirs) return false;
  if (part.kind != Kind::Call && (part.flags != pattern.flags || part.excess_comma != pattern.excess_comma))
    return false;
  if (is(part.node, NODE_VCALL)) return is_bare_name(pattern);
  if (part.kind == Kind::SymbolLiteral || part.kind == Kind::StringLiteral) return !part.has(Mark::heredoc);
  return !part.is(Kind::Literal) ||
         (same_label(part, pattern) &&
          part.origin->text(part.written.range) == pattern.origin->text(pattern.written.range));
}

// A body takes the place of a body, and anything else that of its statement.
Object& place_for(Object& placeholder, const Object& filling) {
  return placeholder.is_body() && !filling.is_body() ? *placeholder.child(field::Brace::body) : placeholder;
}

}  // namespace

void Substitution::apply() {
  meaning_.begin_replacement(match_);
  Object& code = *match_.object;
  Object* const block = replacement_.unmentioned_block(match_);
  Object& made = *build(replacement_.code().root(), &replacement_.pattern().root(), nullptr, 0).front();
  credit_results();
  for (const auto& [part, result] : results_) {
    if (!block || part != replacement_.block_receivers_.front() || result == &code) continue;
    release(*block);
    set_child(*result, field::Call::block, block);
  }
  if (&made != &code) replace(code, made);
}

// A frame takes over the tag of the one that it replaces, and with it the jumps and locals of carried code.
void Substitution::credit_results() {
  std::vector<std::pair<Object*, std::uint32_t>> successors;
  for (const auto& [part, result] : results_) {
    const auto predecessor = replacement_.predecessors_.find(part);
    if (predecessor == replacement_.predecessors_.end()) continue;
    if (Object* const old = match_.counterpart(predecessor->second))
      successors.emplace_back(result, without_parentheses(*old).tag);
  }
  for (const auto& [part, result] : results_) meaning_.credit_to_replacement(*result);
  for (const auto& [frame, tag] : successors) frame->tag = tag;
}

const Binding* Substitution::binding_of(Object& part) const {
  if (const Object* const run = Template::run(part)) {
    const Binding* const binding = match_.find(run->name_text());
    return binding->is_run ? binding : nullptr;
  }
  const bool keeps_parentheses = part.kind == Kind::Brace && !part.is_body();
  const Object* const placeholder = keeps_parentheses ? nullptr : Template::placeholder(part);
  return placeholder ? match_.find(placeholder->name_text()) : nullptr;
}

// What is used once moves, unless it is where it is wanted already. The rest is copied.
std::vector<Object*> Substitution::carry_over(const Binding& binding, const Object* holder, int slot) {
  const auto uses = std::ranges::count(replacement_.code().placeholders(), binding.name, &Object::name_text);
  std::vector<Object*> objects = binding.objects;
  // From the last, so that a long list need not close up behind each.
  for (auto object = objects.rbegin(); object != objects.rend(); ++object) {
    const bool stays = (*object)->parent == holder && (*object)->slot == slot;
    if (uses == 1 && *object != match_.object && !stays) release(**object);
  }
  return objects;
}

std::vector<Object*> Substitution::build(Object& part, Object* pattern, const Object* holder, int slot) {
  if (const Binding* const binding = binding_of(part)) return carry_over(*binding, holder, slot);
  Object* const outer = match_.counterpart(pattern);
  Object* const code = outer && !outer->is_body() ? &without_parentheses(*outer) : outer;
  if (!code || (part.kind == Kind::Brace && !part.is_body()) || !same_form(part, *pattern, *code))
    return {&instantiate(part)};
  if (part.name) set_name(*code, part.name_text(), part.name->encoding);
  if (part.kind == Kind::Call) set_flag(*code, field::Call::is_safe, part.flag(field::Call::is_safe));
  if (part.is(Kind::Literal) && !same_label(part, *code)) copy_text(part, *code);
  for (int field = 0; field < kSlots; ++field) edit_field(part, *pattern, *code, field);
  results_.emplace_back(&part, code);
  return {outer};
}

void Substitution::edit_field(Object& part, Object& pattern, Object& code, int slot) {
  const Objects wanted = part.list(slot);
  const Objects matched = pattern.list(slot);
  if (wanted.empty() && matched.empty()) return;
  std::vector<Object*> items;
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    for (Object* const item :
         build(*wanted[index], index < matched.size() ? matched[index] : nullptr, &code, slot))
      items.push_back(item);
  }
  if (field_at(code.kind, slot)->shape == FieldSchema::Shape::list) return set_list(code, slot, items);
  set_child(code, slot, items.empty() ? nullptr : items.front());
}

Object& Substitution::instantiate(Object& part) {
  Object& made = copy(part, *match_.object->pool);
  std::vector<std::pair<Object*, const Binding*>> fillings;
  for (std::vector<std::pair<Object*, Object*>> pending = {{&part, &made}}; !pending.empty();) {
    const auto [source, object] = pending.back();
    pending.pop_back();
    if (const Binding* const binding = object == &made ? nullptr : binding_of(*object)) {
      fillings.emplace_back(object, binding);
      continue;
    }
    results_.emplace_back(source, object);
    // A bare name from parsed text would be read as a local where there is one. This must stay a call.
    if (is(object->node, NODE_VCALL)) object->node = nullptr;
    for (int slot = 0; slot < kSlots; ++slot) {
      for (std::size_t index = 0; index < object->list(slot).size(); ++index)
        pending.emplace_back(source->list(slot)[index], object->list(slot)[index]);
    }
  }
  for (const auto& [placeholder, binding] : fillings) {
    const std::vector<Object*> objects = carry_over(*binding, nullptr, 0);
    if (!binding->is_run) {
      replace(place_for(*placeholder, *objects.front()), *objects.front());
      continue;
    }
    std::vector<Object*> items;
    for (Object* const item : placeholder->parent->list(placeholder->slot))
      item == placeholder ? void(items.insert(items.end(), objects.begin(), objects.end()))
                          : items.push_back(item);
    set_list(*placeholder->parent, placeholder->slot, items);
  }
  return made;
}

}  // namespace rubynode::internal::code
