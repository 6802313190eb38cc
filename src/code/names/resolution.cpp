#include "code/names/resolution.hpp"

#include <algorithm>

#include "code/from_nodes/reader.hpp"

namespace rubynode::internal::code {
namespace {

// A method or a class.
bool hides_outer_locals(const Object& object) {
  return first_scoped_slot(object) != kSlots && !is_closure(object);
}

bool is_in_scope_of_parent(const Object& child) { return child.slot >= first_scoped_slot(*child.parent); }

Object& top_around(Object& object) {
  Object* top = &object;
  if (object.kind == Kind::MethodDef && !object.child(field::MethodDef::receiver)) return object;
  while (top->parent) {
    if (hides_outer_locals(*top->parent) && is_in_scope_of_parent(*top)) return *top->parent;
    top = top->parent;
  }
  return *top;
}

bool is_foreign(Object& call, const Origin* home) {
  return is_bare_call(call) && is(call.node, NODE_VCALL) && !call.original && call.origin != home;
}

}  // namespace

bool is_bare_call(Object& object) {
  const Objects arguments = object.list(field::Call::args);
  return object.kind == Kind::Call && !object.has(Mark::parens) && !object.child(field::Call::receiver) &&
         !object.child(field::Call::block) && std::ranges::all_of(arguments, &Object::is_vacant);
}

Resolution::Resolution(Object& object) : top_(top_around(object)), scoping_(top_) {
  if (hides_outer_locals(top_)) {
    // Its receiver or superclass belongs to the scope around it.
    for (int slot = first_scoped_slot(top_); slot < kSlots; ++slot) {
      for (Object* const child : top_.list(slot)) scoping_.read(*child);
    }
  } else {
    scoping_.read(top_);
  }
  uses_.assign(scoping_.uses().begin(), scoping_.uses().end());
  bind_foreign_names();
}

void Resolution::bind_foreign_names() {
  const Origin* const home = top_.root().origin;
  std::unordered_map<std::string_view, Declared> declared;
  for (NameUse& use : uses_) {
    if (use.sets()) declared.try_emplace(use.name, *this).first->second.add(*use.local);
    if (use.local || !is_foreign(*use.object, home)) continue;
    if (const auto found = declared.find(use.name); found != declared.end())
      use.local = found->second.seen_from(use.scope);
    if (use.local) use.kind = NameUse::Kind::read;
  }
}

Object* Resolution::around(Object& scope) const {
  if (&scope == &top_ || !is_closure(scope)) return nullptr;
  Object*& known = around_[&scope];
  for (Object* below = &scope; !known; below = below->parent) {
    if (below->parent == &top_ || is_in_scope_of_parent(*below)) known = below->parent;
  }
  return known;
}

bool Resolution::sees(Object* scope, const Object* outer) const {
  while (scope && scope != outer) scope = around(*scope);
  return scope != nullptr;
}

bool Resolution::comes_from_outside(Object* scope, std::string_view name) const {
  if (hides_outer_locals(top_) || !sees(scope, &top_)) return false;
  const std::vector<std::string> names = locals_outside(top_);
  return std::ranges::find(names, name) != names.end();
}

std::optional<std::size_t> Declared::seen_from(Object* scope) const {
  for (; scope; scope = resolution_->around(*scope)) {
    if (const auto found = by_scope_.find(scope); found != by_scope_.end()) return found->second;
  }
  return std::nullopt;
}

std::vector<std::string> locals_outside(Object& root) {
  if (!root.origin || root.placed || hides_outer_locals(root)) return {};
  const std::shared_ptr<Document>& document = root.origin->document();
  std::vector<std::string> names;
  if (root.kind == Kind::Program) {
    for (const Symbol name : document->given_locals) names.emplace_back(name->text);
    return names;
  }
  const auto forest = Forest::make();
  Object& program = read_program(*forest, document);
  const std::vector<Object*> all = all_of(program, Kind::Node);
  const Range place = root.written.range;
  const auto same = std::find_if(all.begin() + 1, all.end(), [place](const Object* object) {
    const Range range = object->written.range;
    return range.size() > 0 && place.begin <= range.begin && range.end <= place.end;
  });
  if (same == all.end()) return {};
  Scoping scoping(program);
  scoping.read(program, *same);
  for (const Local& local : scoping.locals()) {
    if (!local.is_implicit && scoping.find(local.name)) names.emplace_back(local.name);
  }
  return names;
}

}  // namespace rubynode::internal::code
