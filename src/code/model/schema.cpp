#include "code/model/schema.hpp"

#include <algorithm>

namespace rubynode::internal::code {
namespace {

using Shape = FieldSchema::Shape;

constexpr std::string_view field_name(std::string_view name) {
  return name.substr(0, name.size() - (name.ends_with('_') ? 1 : 0));
}

// clang-format off
#define ROW_NAME(field) FieldSchema{Shape::name, #field},
#define ROW_CHILD(field, slot, role) FieldSchema{Shape::child, #field, slot, Role::role},
#define ROW_MAYBE(field, slot, role) FieldSchema{Shape::maybe, field_name(#field), slot, Role::role},
#define ROW_BODY(field, slot) FieldSchema{Shape::body, field_name(#field), slot, Role::body},
#define ROW_MAYBE_BODY(field, slot) FieldSchema{Shape::maybe_body, field_name(#field), slot, Role::body},
#define ROW_LIST(field, slot, role, item) FieldSchema{Shape::list, #field, slot, Role::role},
#define ROW_FLAG(field, bit) FieldSchema{Shape::flag, #field, bit},
#define ROW_VALUE(...) FieldSchema{Shape::value, "value"},
#define ROW_ANY_VALUE ROW_VALUE
#define ROW_KIND() FieldSchema{Shape::kind, "kind"},
#define ROW_SSA() FieldSchema{Shape::ssa, "ssa_number"},
#define ROWS(shape, ...) ROW_##shape(__VA_ARGS__) MORE_ROWS
#define MORE_ROWS(shape, ...) ROW_##shape(__VA_ARGS__) ROWS
#define ROWS_END
#define MORE_ROWS_END

constexpr ClassSchema kClasses[] = {
    {"Node", Kind::Node, true, "", {}},
#define ABSTRACT_CLASS(name, base, fields) {#name, Kind::base, true, "", {RUBYNODE_EACH(ROWS fields)}},
#define CODE_CLASS(name, base, example, fields) {#name, Kind::base, false, example, {RUBYNODE_EACH(ROWS fields)}},
#include "code.def"
#undef CODE_CLASS
#undef ABSTRACT_CLASS
};
// clang-format on

constexpr auto kFieldsBySlot = [] {
  std::array<std::array<const FieldSchema*, kSlots>, std::size(kClasses)> table = {};
  for (std::size_t kind = 0; kind < table.size(); ++kind) {
    for (const FieldSchema& field : kClasses[kind].all_fields) {
      if (field.holds_objects()) table[kind][static_cast<std::size_t>(field.slot)] = &field;
    }
  }
  return table;
}();

}  // namespace

std::string_view describe(Role role) {
  switch (role) {
    case Role::expression: return "an expression";
    case Role::statement: return "a statement";
    case Role::element: return "an expression or a Splat";
    case Role::argument: return "an argument";
    case Role::body: return "a body";
    case Role::block: return "a Block or a BlockPass";
    case Role::pair:
    case Role::pattern_pair: return "a Pair or a DoubleSplat";
    case Role::part: return "a StringLiteral or an Interpolation";
    case Role::name: return "a symbol or a global variable";
    case Role::constant: return "a Constant";
    case Role::local: return "a local Variable";
    case Role::variable: return "a Variable or a Constant";
    case Role::operand: return "a Variable, a Constant, an attribute or an element";
    case Role::target: return "a target";
    case Role::target_item: return "a target or a Splat";
    case Role::targets: return "a Targets";
    case Role::parameter: return "a Parameter";
    case Role::when: return "a When";
    case Role::in: return "an In";
    case Role::rescue: return "a Rescue";
    case Role::pattern: return "a pattern";
    case Role::pattern_item: return "a pattern or a Splat";
  }
  return "";
}

std::span<const FieldSchema> ClassSchema::fields() const {
  return {all_fields.begin(), std::find_if(all_fields.begin(), all_fields.end(),
                                           [](const FieldSchema& field) { return field.name.empty(); })};
}

std::span<const ClassSchema> class_schemas() { return kClasses; }

const FieldSchema* field_at(Kind kind, int slot) {
  return kFieldsBySlot[static_cast<std::size_t>(kind)][static_cast<std::size_t>(slot)];
}

bool is_a(Kind kind, Kind base) {
  while (kind != base && kind != Kind::Node) kind = schema_of(kind).base;
  return kind == base;
}

Role child_role(Kind holder, Role holder_role, int slot) {
  if (holder == Kind::Splat && holder_role == Role::target_item) return Role::operand;
  if (holder == Kind::Splat && holder_role == Role::pattern_item) return Role::local;
  if (holder == Kind::Brace && is_pattern(holder_role)) return Role::pattern;
  if (holder_role == Role::pattern_pair) {
    return holder == Kind::Pair && slot == field::Pair::key ? Role::name : Role::pattern;
  }
  return field_at(holder, slot)->role;
}

}  // namespace rubynode::internal::code

std::string_view rubynode::ast::name_of(Kind kind) noexcept { return internal::code::schema_of(kind).name; }
