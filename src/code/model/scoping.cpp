#include "code/model/scoping.hpp"

#include <utility>

#include "base/depth_first.hpp"
#include "builder/checks/regexp_syntax.hpp"
#include "builder/names.hpp"
#include "code/model/roles.hpp"
#include "context/reserved_words.hpp"
#include "context/scopes.hpp"

namespace rubynode::internal::code {
namespace {

// What an `if`, a loop, a `!` or a guard tests; null for other objects.
Object* condition_of(Object& object) {
  if (object.kind == Kind::In) return object.child(field::In::guard);
  if (object.kind == Kind::Not) return object.child(field::Not::value);
  const bool tests = object.kind == Kind::If || (object.kind == Kind::While && !object.is_repeat());
  return tests ? object.child(field::If::condition) : nullptr;
}

// Whether its children are conditions when it is one.
bool passes_condition_on(Object& object) {
  if (object.kind == Kind::Brace) return object.list(field::Brace::body).size() == 1;
  if (object.kind == Kind::Begin)
    return object.list(field::Begin::clauses).empty() && !object.child(field::Begin::ensure_body);
  return object.kind == Kind::And || object.kind == Kind::Or || object.kind == Kind::RangeExpr;
}

}  // namespace

int first_scoped_slot(const Object& object) {
  if (object.is(Kind::Function)) return field::Function::params;
  if (object.is_repeat()) return field::While::body;
  return is_class(object) ? field::ClassDef::body : kSlots;
}

bool is_closure(const Object& scope) {
  return scope.kind == Kind::Block || scope.kind == Kind::Lambda || scope.is_repeat();
}

Object* owner_of(const Object& object) {
  for (const Object* inner = &object; inner->parent; inner = inner->parent) {
    Object& holder = *inner->parent;
    if (holder.kind == Kind::Program || (inner->slot >= first_scoped_slot(holder) && !is_closure(holder)))
      return &holder;
  }
  return nullptr;
}

std::span<const Symbol> given_locals_of(const Object& root) {
  if (root.kind != Kind::Program || !root.origin) return {};
  return root.origin->document()->given_locals;
}

bool is_foreign_name(const Object& call, const Origin* home) {
  return is(call.node, NODE_VCALL) && !call.original && call.origin != home;
}

void append_visits_inside(const Visit& entry, std::vector<Visit>& pending) {
  Object& object = *entry.object;
  const int scoped = first_scoped_slot(object);
  std::uint32_t depth = entry.depth;
  for (const int slot : object.slots_in_text_order()) {
    if (slot == scoped) pending.push_back({Visit::Phase::open_scope, entry.role, &object, depth++});
    for (Object* const child : object.list(slot))
      pending.push_back({Visit::Phase::enter, child_role(object.kind, entry.role, slot), child, depth, slot});
  }
  pending.push_back({Visit::Phase::leave, entry.role, &object, entry.depth});
}

Scoping::Scoping(Object& root, ForeignNames foreign_names)
    : foreign_names_(foreign_names), home_(root.root().origin), scopes_({{&root, 0, 0}}) {
  for (const Symbol name : given_locals_of(root)) declare(name->text);
}

void Scoping::read(Object& code, const Object* stop) {
  std::vector<Visit> pending = {{Visit::Phase::enter, Role::statement, &code}};
  depth_first(pending, [&](const Visit& visit) {
    if (visit.phase == Visit::Phase::open_scope) return open(*visit.object);
    if (visit.phase == Visit::Phase::leave) return leave(*visit.object);
    if (visit.object == stop) return pending.clear();
    enter(*visit.object, visit.role);
    append_visits_inside(visit, pending);
  });
}

void Scoping::enter(Object& object, Role role) {
  const std::string_view name = object.name_text();
  if (object.kind == Kind::Parameter) {
    if (!name.empty()) note(object, name, NameUse::Kind::parameter);
  } else if (is_local(object)) {
    const bool binds = is_pattern(role) || role == Role::local;
    note(object, name,
         binds               ? NameUse::Kind::pattern
         : is_assigned(role) ? NameUse::Kind::write
                             : NameUse::Kind::read);
  } else if (object.kind == Kind::Call && !object.child(field::Call::receiver)) {
    const bool reads =
        foreign_names_ == ForeignNames::may_be_locals && is_foreign_name(object, home_) && find(name);
    note(object, name, reads ? NameUse::Kind::read : NameUse::Kind::call);
  }
}

void Scoping::leave(Object& object) {
  if (object.kind == Kind::Call && object.name_text() == "=~") note_captures(object);
  if (Object* const test = condition_of(object)) note_conditions(*test);
  if (first_scoped_slot(object) == kSlots) return;
  forget_declarations(scopes_.back().first_declaration);
  scopes_.pop_back();
}

void Scoping::note(Object& object, std::string_view name, NameUse::Kind kind) {
  NameUse use = {&object, name, kind, std::nullopt, scopes_.back().object};
  if (kind != NameUse::Kind::call && kind != NameUse::Kind::parameter) use.local = find(name);
  if (!use.local && use.sets()) use.local = declare(name);
  if (!use.local && kind == NameUse::Kind::read) use.local = implicit_parameter(name);
  if (!use.local) use.kind = NameUse::Kind::call;
  uses_.push_back(use);
}

void Scoping::note_captures(Object& call) {
  Object* const regexp = call.child(field::Call::receiver);
  if (!regexp || regexp->kind != Kind::RegexpLiteral || call.has(Mark::dotted) ||
      call.flag(field::Call::is_safe))
    return;
  for (const std::string_view group : named_groups(*regexp->value.literal())) {
    const Name name = {group, 0, regexp->value.literal()->encoding};
    if (is_local_name(&name) && (!is_reserved_word(group) || find(group)))
      note(*regexp, group, NameUse::Kind::capture);
  }
}

void Scoping::note_conditions(Object& test) {
  for (std::vector<Object*> pending = {&test}; !pending.empty();) {
    Object& part = *pending.back();
    pending.pop_back();
    const bool is_flip_flop = part.kind == Kind::RangeExpr;
    if (is_flip_flop) ++scopes_[scopes_.back().owner].table_size;
    if (is_flip_flop || part.kind == Kind::RegexpLiteral || part.kind == Kind::InterpolatedRegexp)
      conditions_.push_back(&part);
    if (passes_condition_on(part)) part.append_children(pending);
  }
}

void Scoping::open(Object& scope) {
  scopes_.push_back(
      {&scope, declarations_.size(), is_closure(scope) ? scopes_.back().owner : scopes_.size()});
}

std::optional<std::size_t> Scoping::find(std::string_view name) const {
  const auto found = innermost_.find(name);
  if (found == innermost_.end() || locals_[found->second].depth < scopes_.back().owner) return std::nullopt;
  return found->second;
}

std::size_t Scoping::declare(std::string_view name) {
  Scope& scope = scopes_.back();
  const std::size_t local = locals_.size();
  locals_.push_back({name, scope.object, false, scopes_.size() - 1, scope.table_size++});
  const auto [entry, is_first] = innermost_.emplace(name, local);
  declarations_.push_back(
      {local, is_first ? std::nullopt : std::optional(std::exchange(entry->second, local))});
  return local;
}

void Scoping::forget_declarations(std::size_t kept) {
  for (; declarations_.size() > kept; declarations_.pop_back()) {
    const auto [local, hidden] = declarations_.back();
    hidden ? void(innermost_[locals_[local].name] = *hidden) : void(innermost_.erase(locals_[local].name));
  }
}

std::optional<std::size_t> Scoping::implicit_parameter(std::string_view name) {
  Scope& scope = scopes_.back();
  if (scope.owner == scopes_.size() - 1 || (name != "it" && parameter_number(name) == 0)) return std::nullopt;
  std::optional<std::size_t>& local = name == "it" ? scope.it : scope.numbered;
  if (!local) {
    local = locals_.size();
    locals_.push_back({name == "it" ? name : "_1", scope.object, true, scopes_.size() - 1});
  }
  return local;
}

Scoping::Bookmark Scoping::bookmark() const {
  return {uses_.size(),         locals_.size(), conditions_.size(),
          declarations_.size(), scopes_.size(), scopes_[scopes_.back().owner].table_size};
}

void Scoping::rewind(Bookmark bookmark) {
  forget_declarations(bookmark.declarations);
  uses_.resize(bookmark.uses);
  locals_.resize(bookmark.locals);
  conditions_.resize(bookmark.conditions);
  scopes_.resize(bookmark.scopes);
  Scope& scope = scopes_.back();
  scopes_[scope.owner].table_size = bookmark.table_size;
  if (scope.it >= bookmark.locals) scope.it.reset();
  if (scope.numbered >= bookmark.locals) scope.numbered.reset();
}

}  // namespace rubynode::internal::code
