#include "code/match/rewrite.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "code/match/capture.hpp"
#include "code/model/edit.hpp"
#include "code/model/equality.hpp"
#include "code/model/roles.hpp"
#include "code/model/scalars.hpp"

namespace rubynode::internal::code {
namespace {

std::vector<Object*> holes_of(Object& root) {
  std::vector<Object*> holes = all_of(root, Kind::Variable);
  std::erase_if(holes, [](Object* one) { return !Template::hole(*one); });
  return holes;
}

// The Splat around the hole, if there is one.
Object* splat_of(Object& hole) {
  Object* holder = hole.parent;
  while (holder && holder->kind == Kind::Brace && Template::hole(*holder)) holder = holder->parent;
  return holder && Template::run(*holder) ? holder : nullptr;
}

bool takes_block(const Object& object) {
  return object.kind == Kind::Call || object.kind == Kind::Internal || object.kind == Kind::Super;
}

void copy_text(const Object& from, Object& to) {
  const Symbol symbol = from.value.symbol();
  symbol ? set_text(to, symbol->text, symbol->encoding)
         : set_text(to, from.value.literal()->text, from.value.literal()->encoding);
}

// Makes the replacement of one match. Where the pattern and the replacement have the same form, the matched
// code is edited and so keeps its own spelling. It recurses no deeper than the replacement is.
class Substitution {
 public:
  Substitution(Match match, Object& pattern, Object& replacement)
      : match_(std::move(match)),
        pattern_(pattern),
        replacement_(replacement),
        holes_(holes_of(replacement)) {}

  // False if the replacement cannot stand there, cannot take the block that the match has, or would make a
  // name in the matched code mean another variable.
  bool apply() {
    Object& code = *match_.object;
    const bool has_own_block = takes_block(code) && code.child(field::Call::block) &&
                               !Template::hole(pattern_) &&
                               !without_parentheses(pattern_).child(field::Call::block);
    if (has_own_block && (!takes_block(replacement_) || replacement_.child(field::Call::block))) return false;
    const Role role = role_of(code);
    if (!is_value(role) && !accepts(role, replacement_)) return false;
    const bool is_empty =
        replacement_.kind == Kind::Program && replacement_.list(field::Program::body).empty();
    if ((is_empty && role != Role::statement) || changes_a_local()) return false;

    Object& made = *build(replacement_, &pattern_, nullptr, 0).front();
    if (&made == &code) return true;
    if (has_own_block) {
      Object* const block = code.child(field::Call::block);
      release(*block);
      set_child(made, field::Call::block, block);
    }
    replace(code, made);
    return true;
  }

 private:
  [[nodiscard]] bool changes_a_local() const {
    for (Object* const from : holes_of(pattern_)) {
      const std::vector<Object*>& code = match_.find(from->name_text())->objects;
      for (Object* const to : holes_) {
        if (to->name_text() == from->name_text() && is_captured(code, *from, *to)) return true;
      }
    }
    return false;
  }

  // What is used once moves, unless it is where it is wanted already. The rest is copied when it is put in.
  std::vector<Object*> use(const Binding& binding, const Object* holder, int slot) {
    const auto uses = std::count_if(holes_.begin(), holes_.end(),
                                    [&](Object* one) { return one->name_text() == binding.name; });
    for (Object* const object : binding.objects) {
      if (uses == 1 && object != match_.object && !(object->parent == holder && object->slot == slot))
        release(*object);
    }
    return binding.objects;
  }

  // The binding that this part of the replacement stands for, if any.
  const Binding* binding_of(Object& part) const {
    if (const Object* const hole = Template::run(part)) {
      const Binding* const binding = match_.find(hole->name_text());
      return binding->is_run ? binding : nullptr;
    }
    const bool keeps_parentheses = part.kind == Kind::Brace && !part.is_body();
    const Object* const hole = keeps_parentheses ? nullptr : Template::hole(part);
    return hole ? match_.find(hole->name_text()) : nullptr;
  }

  Object* counterpart(const Object* pattern) const {
    for (const auto& [part, code] : match_.counterparts) {
      if (part == pattern) return code;
    }
    return nullptr;
  }

  static bool same_form(Object& part, Object& pattern, const Object& code) {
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
    // A new bare name may be meant as a local.
    if (is(part.node, NODE_VCALL)) return same_label(part, pattern) && is_bare_name(pattern);
    if (part.kind == Kind::SymbolLiteral || part.kind == Kind::StringLiteral) return !part.has(Mark::heredoc);
    return !part.is(Kind::Literal) ||
           (same_label(part, pattern) &&
            part.origin->text(part.written.range) == pattern.origin->text(pattern.written.range));
  }

  // `holder` and `slot` say where the result will go.
  std::vector<Object*> build(Object& part, Object* pattern, const Object* holder, int slot) {
    if (const Binding* const binding = binding_of(part)) return use(*binding, holder, slot);
    Object* const outer = counterpart(pattern);
    Object* const code = outer && !outer->is_body() ? &without_parentheses(*outer) : outer;
    if (!code || (part.kind == Kind::Brace && !part.is_body()) || !same_form(part, *pattern, *code))
      return {&instantiate(part)};
    if (part.name) set_name(*code, part.name_text(), part.name->encoding);
    if (part.kind == Kind::Call) set_flag(*code, field::Call::is_safe, part.flag(field::Call::is_safe));
    if (part.is(Kind::Literal) && !same_label(part, *code)) copy_text(part, *code);
    for (int field = 0; field < kSlots; ++field) merge_field(part, *pattern, *code, field);
    return {outer};
  }

  void merge_field(Object& part, Object& pattern, Object& code, int slot) {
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

  Object& instantiate(Object& part) {
    Object& made = copy(part, *match_.object->pool);
    std::vector<std::pair<Object*, const Binding*>> fillings;
    for (std::vector<Object*> pending = {&made}; !pending.empty();) {
      Object& object = *pending.back();
      pending.pop_back();
      const Binding* const binding = &object == &made ? nullptr : binding_of(object);
      binding ? void(fillings.emplace_back(&object, binding)) : object.append_children(pending);
    }
    for (const auto& [hole, binding] : fillings) {
      const std::vector<Object*> objects = use(*binding, nullptr, 0);
      if (!binding->is_run) {
        replace(*place_for(*hole, *objects.front()), *objects.front());
        continue;
      }
      if (field_at(hole->parent->kind, hole->slot)->shape != FieldSchema::Shape::list)
        throw std::invalid_argument('*' + std::string(binding->name) + " must stand in a list");
      std::vector<Object*> items;
      for (Object* const item : hole->parent->list(hole->slot))
        item == hole ? void(items.insert(items.end(), objects.begin(), objects.end()))
                     : items.push_back(item);
      set_list(*hole->parent, hole->slot, items);
    }
    return made;
  }

  // A body takes the place of a body, and anything else that of its statement.
  static Object* place_for(Object& hole, const Object& filling) {
    return hole.is_body() && !filling.is_body() ? hole.child(field::Brace::body) : &hole;
  }

  Match match_;
  Object& pattern_;
  Object& replacement_;
  std::vector<Object*> holes_;
};

}  // namespace

Rewriter::Rewriter(const Pattern& pattern, const std::shared_ptr<Document>& replacement)
    : pattern_(pattern), replacement_(replacement) {
  const std::vector<Object*> given = holes_of(pattern.root());
  for (Object* const hole : holes_of(replacement_.root())) {
    const std::string name(hole->name_text());
    const auto source =
        std::find_if(given.begin(), given.end(), [&](Object* one) { return one->name_text() == name; });
    if (source == given.end()) throw std::invalid_argument("the pattern has no " + name);
    if (splat_of(**source) && !splat_of(*hole))
      throw std::invalid_argument(name + " stands for several arguments, so write *" + name +
                                  " in the replacement too");
  }
}

std::size_t Rewriter::rewrite(Object& program) const {
  const std::vector<Match> found = pattern_.find_in(program);
  std::size_t count = 0;
  for (auto one = found.rbegin(); one != found.rend(); ++one) {
    // A match inside it may have changed it.
    std::optional<Match> match = pattern_.match(*one->object);
    if (match && Substitution(std::move(*match), pattern_.root(), replacement_.root()).apply()) ++count;
  }
  return count;
}

}  // namespace rubynode::internal::code
