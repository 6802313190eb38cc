#include "code/match/meaning.hpp"

#include <algorithm>
#include <unordered_set>

#include "code/model/equality.hpp"

namespace rubynode::internal::code {
namespace {

bool defines_method(Object& function) {
  const std::string_view call = function.kind == Kind::Block ? function.parent->name_text() : "";
  return call == "define_method" || call == "define_singleton_method";
}

// `return` and `break` end such a block itself.
bool acts_as_lambda(Object& function) {
  if (function.kind != Kind::Block) return function.kind == Kind::Lambda;
  return function.parent->name_text() == "lambda" || defines_method(function);
}

// `yield`, and all else that takes something from the method around it.
std::string_view use_of_method(Object& object) {
  if (object.kind == Kind::Yield) return "yield";
  if (object.kind == Kind::Super) return "super";
  if (object.kind == Kind::ForwardedArgs) return "...";
  if (object.kind == Kind::Call && object.name_text() == "block_given?") return "block_given?";
  const bool passes_on =
      object.kind == Kind::Splat || object.kind == Kind::DoubleSplat || object.kind == Kind::BlockPass;
  if (!passes_on || object.child(field::Splat::value)) return "";
  return object.kind == Kind::Splat ? "*" : object.kind == Kind::DoubleSplat ? "**" : "&";
}

bool is_taken_whole(const Object& object, const Match& match) {
  return std::ranges::any_of(match.bindings, [&object](const Binding& binding) {
    return binding.kind != Placeholder::Kind::name && binding.objects.size() == 1 &&
           &without_parentheses(*binding.objects.front()) == &object;
  });
}

}  // namespace

bool is_frame(const Object& object) {
  return first_scoped_slot(object) != kSlots || object.kind == Kind::While || object.kind == Kind::For ||
         object.kind == Kind::EndBlock || object.kind == Kind::Rescue || object.kind == Kind::RescueModifier;
}

Meaning::Targets Meaning::Targets::inside(Object& holder, int slot) const {
  Targets targets = *this;
  if (!is_frame(holder)) return targets;
  const Target own = {holder.tag};
  if (holder.kind == Kind::Rescue || holder.kind == Kind::RescueModifier) {
    if (slot > 0) targets.rescue = own;
  } else if (holder.kind == Kind::For || holder.kind == Kind::While || holder.kind == Kind::EndBlock ||
             is_closure(holder)) {
    if (holder.kind != Kind::For || slot == field::For::body)
      targets.loop = {holder.tag, acts_as_lambda(holder)};
    if (acts_as_lambda(holder)) targets.returns = own;
    // There a bare `super` raises.
    if (defines_method(holder)) targets.bare_super = {holder.tag, true};
  } else if (slot >= first_scoped_slot(holder)) {
    targets = {.loop = {}, .returns = own, .method = own, .rescue = {}, .bare_super = own};
  }
  return targets;
}

// Calls `visit(object, word, target)` for each jump.
template <typename Visit>
void Meaning::each_jump(Object& program, Visit visit) {
  for (std::vector<std::pair<Object*, Targets>> pending = {{&program, {}}}; !pending.empty();) {
    const auto [object, targets] = pending.back();
    pending.pop_back();
    if (object->kind == Kind::Break) visit(*object, "break", targets.loop);
    if (object->kind == Kind::Next) visit(*object, "next", Target{targets.loop.frame});
    if (object->kind == Kind::Redo) visit(*object, "redo", Target{targets.loop.frame});
    if (object->kind == Kind::Return) visit(*object, "return", targets.returns);
    if (object->kind == Kind::Retry) visit(*object, "retry", targets.rescue);
    if (const std::string_view word = use_of_method(*object); !word.empty())
      visit(*object, word, is_bare_super(*object) ? targets.bare_super : targets.method);
    for (int slot = 0; slot < kSlots; ++slot) {
      for (Object* const child : object->list(slot))
        pending.emplace_back(child, targets.inside(*object, slot));
    }
  }
}

Meaning::Meaning(Object& program) : program_(program), before_(program) {
  for (Object* const object : all_of(program, Kind::Node)) {
    object->tag = static_cast<std::uint32_t>(facts_.size());
    facts_.push_back({object->origin == program.origin ? object->written.range : Range{0, 0}});
  }
  before_.read(program);
  nesting_.emplace(program);
  for (const Local& local : before_.locals()) locals_.push_back({local.scope->tag, locals_.size()});
  for (const NameUse& use : before_.uses()) {
    Fact& fact = facts_[use.object->tag];
    if (fact.use_count++ == 0) fact.first_use = static_cast<std::uint32_t>(use_tags_.size());
    use_tags_.push_back(use.object->tag);
    if (use.sets() && use.kind != NameUse::Kind::parameter) locals_[*use.local].is_reassigned = true;
  }
  for (const Object* const condition : before_.conditions()) facts_[condition->tag].is_condition = true;
  each_jump(program,
            [this](Object& jump, std::string_view, Target target) { facts_[jump.tag].target = target; });
}

void Meaning::begin_replacement(const Match& match) {
  Replacement replacement = {place_of(*match.object), {}};
  for (const auto& [part, code] : match.counterparts) {
    Object& named = without_parentheses(*code);
    // A body with one statement stands for it, but the pattern may have only `*$A` there.
    if (&named != code && is_taken_whole(named, match)) continue;
    Fact& fact = facts_[named.tag];
    fact.is_named = true;
    for (const NameUse& use : uses_of(fact)) {
      if (use.local) replacement.named_locals.push_back(*use.local);
    }
  }
  // `$X = $A` names an assignment too. `f($A)` does not, whatever its argument holds.
  for (const Binding& binding : match.bindings) {
    for (Object* const code : binding.objects) {
      if (code->is(Kind::Variable)) facts_[code->tag].is_named = true;
    }
  }
  replacements_.push_back(std::move(replacement));
}

void Meaning::unite(const Object& parameter, const Object& twin) {
  const std::span<const NameUse> first = uses_of(fact_of(parameter));
  const std::span<const NameUse> second = uses_of(fact_of(twin));
  if (first.empty() || second.empty() || !first.front().local || !second.front().local) return;
  if (locals_[*first.front().local].is_reassigned) return;
  locals_[*second.front().local].twin = *first.front().local;
  facts_[twin.tag].is_named = true;
}

void Meaning::credit_to_replacement(Object& object) {
  object.tag = static_cast<std::uint32_t>(facts_.size());
  facts_.push_back({replacements_.back().range, static_cast<std::uint32_t>(replacements_.size() - 1)});
}

Range Meaning::place_of(const Object& object) const {
  const Object* known = &object;
  while (known->parent && fact_of(*known).range.size() == 0) known = known->parent;
  return fact_of(*known).range;
}

std::string Meaning::mention(std::string_view text, Range range) const {
  const std::string quoted = '`' + std::string(text) + '`';
  if (range.size() == 0) return quoted;
  return quoted + " on line " + std::to_string(program_.origin->document()->source.line(range.begin));
}

std::vector<Objection> Meaning::objections() const {
  Scoping after(program_);
  after.read(program_);
  std::vector<Objection> found = check_locals(after);
  check_jumps(found);
  check_nesting(found);
  check_conditions(after, found);
  return found;
}

void Meaning::check_jumps(std::vector<Objection>& found) const {
  each_jump(program_, [&](Object& jump, std::string_view word, Target target) {
    const Fact& fact = fact_of(jump);
    if (!is_carried(jump) || target == fact.target) return;
    found.push_back({mention(word, fact.range) + " would belong to another loop, block or method; " +
                         "move it out of the matched code, or rewrite this by hand",
                     {fact.range}});
  });
}

void Meaning::check_nesting(std::vector<Objection>& found) const {
  if (!nesting_ || nesting_->uses().empty()) return;
  const auto is_users_wish = [this](const Object& object) {
    return !is_carried(object) || fact_of(object).is_named;
  };
  const Nesting after(program_);
  for (const Nesting::Use& use : after.uses()) {
    const Object& object = *use.object;
    if (!is_carried(object) || after.keeps(use, *nesting_)) continue;
    // The replacement spells out the constant, or its definition.
    if (object.kind == Kind::Constant && is_users_wish(object)) continue;
    if (use.kind == Nesting::Use::Kind::definition && is_users_wish(*object.parent)) continue;
    const Range range = fact_of(object).range;
    found.push_back(
        {mention(object.name_text(), range) +
             (use.kind == Nesting::Use::Kind::lookup ? " would be looked up in" : " would belong to") +
             " another class; rewrite this by hand",
         {range}});
  }
}

void Meaning::check_conditions(const Scoping& after, std::vector<Objection>& found) const {
  const std::unordered_set<const Object*> conditions(after.conditions().begin(), after.conditions().end());
  if (conditions.empty() && before_.conditions().empty()) return;
  for (const Object* const object : all_of(program_, Kind::Node)) {
    const Fact& fact = fact_of(*object);
    if (!is_carried(*object) || fact.is_condition == conditions.contains(object)) continue;
    const bool is_range = object->kind == Kind::RangeExpr;
    std::string reason = is_range ? "a range" : "a regexp";
    reason +=
        fact.is_condition ? " would no longer be a condition, which " : " would become a condition, which ";
    reason += is_range ? "makes it a flip-flop; " : "matches it against `$_`; ";
    reason += fact.is_condition ? "write that test out first" : "assign it to a variable first";
    found.push_back({std::move(reason), {fact.range}});
  }
}

}  // namespace rubynode::internal::code
