#include "warnings/literals.hpp"

#include <bit>
#include <vector>

#include "tree/views.hpp"

namespace rubynode::internal {
namespace {

std::string identity_of_literal(const Literal& literal) {
  const bool is_real = literal.kind == Literal::Kind::real;
  return std::string{static_cast<char>(literal.kind), static_cast<char>(literal.regexp_options),
                     static_cast<char>(literal.radix), literal.negative ? '-' : '+',
                     literal.imaginary ? 'i' : ' '} +
         (is_real ? std::to_string(std::bit_cast<std::uint64_t>(literal.real())) : std::string(literal.text));
}

bool is_simple_literal(const NODE* node) {
  return is_any<NODE_LIT, NODE_STR, NODE_ENCODING, NODE_NIL, NODE_TRUE, NODE_FALSE>(node);
}

}  // namespace

std::optional<std::string> identity_of(const NODE* node) {
  if (!is_simple_literal(node)) return std::nullopt;
  if (!is_any<NODE_LIT, NODE_STR>(node)) return std::string(name_of(node->type));
  const LiteralValue value(node);
  if (value.symbol()) return ':' + std::string(value.text());
  return value.literal() ? identity_of_literal(*value.literal()) : std::to_string(value.value().raw());
}

bool is_made_of_literals(const NODE& node) {
  for (std::vector<const NODE*> pending = {&node}; !pending.empty();) {
    const NODE* const part = pending.back();
    pending.pop_back();
    if (is_any<NODE_ARRAY, NODE_HASH>(part)) {
      // A hash has a list of keys and values in turn.
      for (const NODE* const item : Items(is(part, NODE_HASH) ? part->u1.node() : part))
        pending.push_back(item);
    } else if (!is(part, NODE_ZARRAY) && !is_simple_literal(part)) {
      return false;
    }
  }
  return true;
}

}  // namespace rubynode::internal
