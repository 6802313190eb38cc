#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "code/model/object.hpp"
#include "tree/views.hpp"
#include "tree/walk.hpp"

namespace rubynode::internal::code {

// Makes the objects of one origin. NODEs have no range for some of them, which the text then supplies.
class NodeReader {
 public:
  NodeReader(Pool& pool, const Origin& origin) : pool_(pool), origin_(origin) {}

  // Its children are read later. Null for null.
  Object* object(NODE* node);
  Object& program();
  Object* body(NODE* statements, bool lone = false);
  Object* block(NODE* iter);
  void fill(Object& object);

 private:
  static std::uint32_t length_of(std::string_view text) { return static_cast<std::uint32_t>(text.size()); }
  Object& make(Kind kind, Range range, NODE* node = nullptr);
  void add(Object& holder, int slot, Object* child);
  void add(Object& holder, int slot, Slot node) { add(holder, slot, object(node.node())); }

  static Object* bound(Object* object, bool is_bound = true);
  static std::vector<NODE*> statements_of(NODE* body);
  void add_statements(Object& brace, NODE* body);
  Object* optional_body(Slot statements, bool lone = false);
  Object* bare_list(NODE* list);

  // `*a`, `**a` or `&a`. Without a value, it is the last such sign before `end`.
  Object* prefixed(Kind kind, std::string_view sign, Object* value, std::uint32_t end);

  // `after` precedes the list.
  void add_arguments(Object& holder, int slot, const ArgumentList& arguments, std::uint32_t after);
  [[nodiscard]] std::uint32_t end_of_next(char sign, std::uint32_t offset) const;
  void add_pairs(Object& holder, int slot, const NODE* cell);

  // An attribute or element that is set, as the call that would read it.
  Object* member(NODE* node, std::string_view name, Encoding encoding, const ArgumentList& keys);

  // What an assignment sets. `has_value` tells if the last argument of an `attrasgn` is that value.
  Object* target(NODE* node, bool has_value = false);
  Object* targets(NODE* masgn, bool before_value);

  // Calls `item(node)` for each target, and `rest(node or null, offset before it)` for the splat.
  template <typename Item, typename Rest>
  static void each_target(const NODE& masgn, Item item, Rest rest) {
    std::uint32_t after = masgn.range.begin;
    for (NODE* const one : Items(masgn.u1.node())) {
      item(one);
      after = one->range.end;
    }
    const NODE* const post = is(masgn.u3.node(), NODE_POSTARG) ? masgn.u3.node() : nullptr;
    if (!masgn.u3.empty()) rest((post ? post->u1 : masgn.u3).node(), after);
    for (NODE* const one : Items(post ? post->u2.node() : nullptr)) item(one);
  }

  Object* parameter(ParameterKind kind, Symbol name, Range range, NODE* node = nullptr);
  Object* parameter(NODE* node);
  Object* rest_parameter(Symbol name, std::uint32_t after);
  void add_destructured(Object& holder, int slot, const NODE& masgn);
  void add_parameters(Object& function, const NODE& params);
  void add_block_parameters(Object& function, NODE* var);
  void add_old_parameters(Object& method, const NODE& scope, const NODE& args);
  void fill_method(Object& method, const NODE& node);
  void fill_call(Object& object, NODE& node);
  void fill_jump(Object& object, NODE& node);
  Object* operand_of(NODE& node);
  void fill_if(Object& object, const NODE& node);
  void fill_logical(Object& chain, const NODE& first_link);
  void fill_while(Object& object, const NODE& node);

  // A clause's NODE reaches to the end of the last clause; its object ends with its own last part.
  void add_clause(Object& holder, int slot, Object& clause, std::string_view keyword);
  void fill_case(Object& object, NODE& node);
  void fill_case_match(Object& object, const NODE& node);
  void add_rescue(Object& begin, NODE* node);
  void fill_begin(Object& object, NODE* node);
  void fill_array_pattern(Object& object, const NODE& node);
  void fill_interpolated(Object& object, NODE& node);
  void fill_alias(Object& object, const NODE& node);
  void fill_undef(Object& object, const NODE& node);
  void fill_parameter(Object& object, const NODE& node);
  void fill_targets(Object& object, const NODE& node);

  Pool& pool_;
  const Origin& origin_;
};

}  // namespace rubynode::internal::code
