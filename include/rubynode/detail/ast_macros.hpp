#pragma once

// How ast.hpp turns a row of defs/code.def into a class. These macros are no part of the API.

// clang-format off

// The accessors of each shape of field.
#define RUBYNODE_MEMBERS_NAME(field) \
  [[nodiscard]] std::string field() const { return name_field(); } \
  void set_##field(std::string_view text) const { set_name_field(text); }
#define RUBYNODE_MEMBERS_CHILD(field, slot, role) \
  [[nodiscard]] Node field() const { return *child_field(slot); } \
  void set_##field(const Node& child) const { set_child_field(slot, child); }
#define RUBYNODE_MEMBERS_MAYBE(field, slot, role) \
  [[nodiscard]] std::optional<Node> field() const { return child_field(slot); } \
  void RUBYNODE_SETTER(field)(const std::optional<Node>& child) const { set_child_field(slot, child); }
#define RUBYNODE_MEMBERS_BODY(field, slot) \
  [[nodiscard]] Brace field() const { return child_field(slot)->as<Brace>(); } \
  void RUBYNODE_SETTER(field)(const Node& child) const { set_child_field(slot, child); }
#define RUBYNODE_MEMBERS_MAYBE_BODY(field, slot) \
  [[nodiscard]] std::optional<Brace> field() const { \
    const std::optional<Node> child = child_field(slot); \
    return child ? std::optional(child->as<Brace>()) : std::nullopt; \
  } \
  void RUBYNODE_SETTER(field)(const std::optional<Node>& child) const { set_child_field(slot, child); }
#define RUBYNODE_MEMBERS_LIST(field, slot, role, Item) \
  [[nodiscard]] std::vector<Item> field() const { \
    std::vector<Item> result; \
    for (const Node& item : list_field(slot)) result.push_back(item.as<Item>()); \
    return result; \
  } \
  void set_##field(const std::vector<Item>& list) const { set_list_field(slot, {list.begin(), list.end()}); }
#define RUBYNODE_MEMBERS_FLAG(field, bit) \
  [[nodiscard]] bool field() const noexcept { return flag_field(bit); } \
  void set_##field(bool on) const { set_flag_field(bit, on); }
#define RUBYNODE_MEMBERS_VALUE(Type) \
  [[nodiscard]] Type value() const { return std::get<Type>(value_field()); } \
  void set_value(const Type& value) const { set_value_field(value); }
#define RUBYNODE_MEMBERS_ANY_VALUE() \
  [[nodiscard]] LiteralValue value() const { return value_field(); }
#define RUBYNODE_MEMBERS_KIND() \
  [[nodiscard]] ParameterKind parameter_kind() const noexcept { return kind_field(); } \
  void set_parameter_kind(ParameterKind kind) const { set_kind_field(kind); }
#define RUBYNODE_MEMBERS_SSA() \
  [[nodiscard]] std::optional<unsigned> ssa_number() const noexcept { return ssa_field(); } \
  void set_ssa_number(std::optional<unsigned> number) const noexcept { set_ssa_field(number); } \
  [[nodiscard]] std::string name() const { \
    return ssa_number() ? basename() + '_' + std::to_string(*ssa_number()) : basename(); \
  }

// `set_true` and not `set_true_`.
#define RUBYNODE_SETTER(field) RUBYNODE_CALL(RUBYNODE_SECOND, RUBYNODE_SETTER_##field, set_##field, )
#define RUBYNODE_SETTER_true_ , set_true
#define RUBYNODE_SETTER_false_ , set_false
#define RUBYNODE_SETTER_default_ , set_default
#define RUBYNODE_SECOND(first, second, ...) second
#define RUBYNODE_CALL(macro, ...) macro(__VA_ARGS__)

// The fields that are computed from those of a row. Only Call has one.
#define RUBYNODE_COMPUTED(Class) RUBYNODE_CALL(RUBYNODE_SECOND, RUBYNODE_COMPUTED_##Class, , )
#define RUBYNODE_COMPUTED_Call , \
  [[nodiscard]] Node function() const { return function_field(); } \
  void set_function(const Node& callee) const { set_function_field(callee); }

// The arguments of `make`.
#define RUBYNODE_TAKE_NAME(field) std::string_view field,
#define RUBYNODE_TAKE_CHILD(field, ...) const Node& field,
#define RUBYNODE_TAKE_MAYBE(field, ...) const std::optional<Node>& field = {},
#define RUBYNODE_TAKE_BODY RUBYNODE_TAKE_MAYBE
#define RUBYNODE_TAKE_MAYBE_BODY RUBYNODE_TAKE_MAYBE
#define RUBYNODE_TAKE_LIST(field, slot, role, Item) const std::vector<Item>& field = {},
#define RUBYNODE_TAKE_FLAG(field, bit) bool field = false,
#define RUBYNODE_TAKE_VALUE(Type) const Type& value,
#define RUBYNODE_TAKE_KIND() ParameterKind kind = ParameterKind::required,
#define RUBYNODE_TAKE_SSA()

// What `make` does with them.
#define RUBYNODE_STORE_NAME(field) made.set_name_field(field);
#define RUBYNODE_STORE_CHILD(field, slot, ...) made.set_child_field(slot, field);
#define RUBYNODE_STORE_MAYBE RUBYNODE_STORE_CHILD
#define RUBYNODE_STORE_BODY RUBYNODE_STORE_CHILD
#define RUBYNODE_STORE_MAYBE_BODY RUBYNODE_STORE_CHILD
#define RUBYNODE_STORE_LIST(field, ...) made.set_##field(field);
#define RUBYNODE_STORE_FLAG(field, bit) made.set_flag_field(bit, field);
#define RUBYNODE_STORE_VALUE(Type) made.set_value_field(value);
#define RUBYNODE_STORE_KIND() made.set_kind_field(kind);
#define RUBYNODE_STORE_SSA()

// Two macros take turns over a row's `(...) (...)`, and RUBYNODE_EACH ends the last.
#define RUBYNODE_EACH(...) RUBYNODE_END(__VA_ARGS__)
#define RUBYNODE_END(...) __VA_ARGS__##_END
#define RUBYNODE_MEMBERS(shape, ...) RUBYNODE_MEMBERS_##shape(__VA_ARGS__) RUBYNODE_MORE_MEMBERS
#define RUBYNODE_MORE_MEMBERS(shape, ...) RUBYNODE_MEMBERS_##shape(__VA_ARGS__) RUBYNODE_MEMBERS
#define RUBYNODE_TAKE(shape, ...) RUBYNODE_TAKE_##shape(__VA_ARGS__) RUBYNODE_TAKE_MORE
#define RUBYNODE_TAKE_MORE(shape, ...) RUBYNODE_TAKE_##shape(__VA_ARGS__) RUBYNODE_TAKE
#define RUBYNODE_STORE(shape, ...) RUBYNODE_STORE_##shape(__VA_ARGS__) RUBYNODE_STORE_MORE
#define RUBYNODE_STORE_MORE(shape, ...) RUBYNODE_STORE_##shape(__VA_ARGS__) RUBYNODE_STORE
#define RUBYNODE_MEMBERS_END
#define RUBYNODE_MORE_MEMBERS_END
#define RUBYNODE_TAKE_END
#define RUBYNODE_TAKE_MORE_END
#define RUBYNODE_STORE_END
#define RUBYNODE_STORE_MORE_END

#define RUBYNODE_CLASS_BODY(Class, Base, fields) \
  friend class Node; \
 protected: \
  Class(Key key, const Node& node) : Base(key, node) {} \
  explicit Class(Kind kind) : Base(kind) {} \
 public: \
  static constexpr Kind kKind = Kind::Class; \
  RUBYNODE_EACH(RUBYNODE_MEMBERS fields) \
  RUBYNODE_COMPUTED(Class)

// clang-format on
