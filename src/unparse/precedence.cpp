#include "unparse/precedence.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "unparse/forms.hpp"

namespace rubynode::internal {
namespace {

struct Binding {
  Precedence precedence = Precedence::primary;
  // It has no left operand.
  bool prefix = false;
};

Precedence chain_precedence(const NODE& first_link) {
  Precedence loosest = Precedence::primary;
  for (const NODE* link = &first_link; is(link, first_link.type); link = unwrap_statement(link->u2.node())) {
    loosest = std::min(loosest, link_precedence(*link));
  }
  return loosest;
}

Binding binding_of_call(const NODE& call) {
  if (right_operand(call)) return {binary_precedence(call.u2.symbol())};
  if (!is_unary(call)) return {};
  return {call.u2.symbol() == names::unary_minus ? Precedence::unary_minus : Precedence::unary, true};
}

Binding binding_of(const NODE& node) {
  switch (node.type) {
    case NODE_CALL: return binding_of_call(node);
    case NODE_IF:
      if (node.has(Mark::ternary)) return {Precedence::ternary};
      [[fallthrough]];
    case NODE_WHILE:
    case NODE_UNTIL:
    case NODE_RESCUE: return {is_modifier(node) ? Precedence::modifier : Precedence::primary};
    case NODE_BLOCK: return {is_undef_list(node) ? Precedence::statement : Precedence::none};
    case NODE_ITER: return {is(node.u3.node(), NODE_POSTEXE) ? Precedence::statement : Precedence::primary};
    case NODE_MASGN:
    case NODE_ALIAS:
    case NODE_VALIAS:
    case NODE_UNDEF: return {Precedence::statement};
    case NODE_AND:
    case NODE_OR: return {chain_precedence(node)};
    case NODE_NOT:
      if (!node.has(Mark::keyword)) return {Precedence::unary, true};
      return {node.has(Mark::parens) ? Precedence::primary : Precedence::negation};
    case NODE_DEFINED: return node.has(Mark::parens) ? Binding{} : Binding{Precedence::assignment, true};
    case NODE_MATCH_REQUIRED:
    case NODE_MATCH_PREDICATE: return {Precedence::pattern};
    case NODE_DOT2:
    case NODE_DOT3:
    case NODE_FLIP2:
    case NODE_FLIP3: return {Precedence::range};
    case NODE_MATCH2:
    case NODE_MATCH3:
    case NODE_MATCH_ASGN: return {is_implicit_match(node) ? Precedence::primary : Precedence::equality};
    case NODE_DEFN:
    case NODE_DEFS: return is_endless(node) ? Binding{Precedence::assignment, true} : Binding{};
    default:
      if (!is_assignment(node)) return {};
      if (is(assigned_value(node), NODE_SVALUE)) return {Precedence::statement};
      return {Precedence::assignment, true};
  }
}

bool is_jump_with_value(const NODE& node) {
  return (node.type == NODE_RETURN || node.type == NODE_BREAK || node.type == NODE_NEXT) && node.u1.node();
}

// In `a = b rescue c`, the `rescue` guards only the value.
bool takes_rescue(const NODE& node) {
  const NODE* value = nullptr;
  if (is_assignment(node)) {
    value = assigned_value(node);
  } else if (node.type == NODE_MASGN) {
    value = node.u2.node();
  } else if ((node.type == NODE_DEFN || node.type == NODE_DEFS) && is_endless(node)) {
    return true;
  }
  return value && value->type != NODE_SVALUE && value->type != NODE_RESCUE;
}

bool binds(const NODE& node, Place place) {
  if (place.next == Precedence::rescue && takes_rescue(node)) return false;
  if (is_jump_with_value(node)) return place.command;
  if (is_range(&node) && node.u2.empty() && place.continues_open_end()) return false;
  if (place.next == Precedence::power && is_negative_number(&node)) return false;
  const Binding binding = binding_of(node);
  if (binding.prefix) return place.loosest < Precedence::primary && place.next < binding.precedence;
  return binding.precedence >= place.loosest;
}

// The operand that a node's text ends with, if any.
NODE* last_operand(const NODE& node) {
  if (is_assignment(node)) return assigned_value(node);
  if (node.type == NODE_CALL) return is_unary(node) ? node.u1.node() : right_operand(node);
  if (binding_of(node).precedence == Precedence::primary) return nullptr;
  if (node.type == NODE_IF) return node.has(Mark::ternary) ? node.u3.node() : node.u1.node();
  return node.type == NODE_MATCH3 || node.type == NODE_DEFINED ? node.u1.node() : node.u2.node();
}

// Whether the node, or a call in its chain of receivers, has a command's arguments or a `do` that is taken.
bool reaches_out(NODE* node, Place place) {
  while (node && is_call(*node) && binding_of(*node).precedence == Precedence::primary) {
    const Call call(node);
    if (looks_like_command(call)) return true;
    if (place.do_is_taken && call.block() && call.block()->has(Mark::keyword)) return true;
    node = call.receiver();
  }
  return false;
}

// The operand that a node's text begins with, and the place of that operand.
NODE* first_operand(NODE& node, Place& place) {
  const Binding binding = binding_of(node);
  place = place.receiver();
  if (binding.precedence < Precedence::primary && !binding.prefix) {
    place = place.left(binding.precedence, binding.precedence);
  }
  switch (node.type) {
    case NODE_ITER:
    case NODE_BLOCK_PASS: return Call(&node).receiver();
    case NODE_CALL: return binding.prefix ? nullptr : node.u1.node();
    case NODE_IF: return node.has(Mark::ternary) ? node.u1.node() : nullptr;
    case NODE_MATCH3: return node.u2.node();
    case NODE_CDECL: return node.u3.node();
    case NODE_KWARGS: place = kArgument; return node.u1.node() ? node.u1.node()->u1.node() : nullptr;
    case NODE_QCALL:
    case NODE_ATTRASGN:
    case NODE_QATTRASGN:
    case NODE_OP_ASGN1:
    case NODE_OP_ASGN2:
    case NODE_QOP_ASGN2:
    case NODE_OP_CDECL:
    case NODE_COLON2:
    case NODE_AND:
    case NODE_OR:
    case NODE_DOT2:
    case NODE_DOT3:
    case NODE_FLIP2:
    case NODE_FLIP3:
    case NODE_MATCH_REQUIRED:
    case NODE_MATCH_PREDICATE:
    case NODE_MATCH2:
    case NODE_MATCH_ASGN: return node.u1.node();
    default: return nullptr;
  }
}

Opening opening_of_literal(const NODE& node) {
  if (node.has(Mark::label) || node.has(Mark::keyword)) return Opening::plain;
  if (is_number(&node) && !is_negative_number(&node)) return Opening::digit;
  if (is_regexp(&node) && !node.has(Mark::percent)) {
    const std::string_view source = node.u1.literal() ? node.u1.literal()->text : "";
    if (!source.empty() && (is_space(source.front()) || source.front() == '=')) return Opening::no_argument;
  }
  const bool quoted = (node.type == NODE_STR || node.type == NODE_DSTR) && !node.has(Mark::percent) &&
                      !node.has(Mark::heredoc) && !node.has(Mark::character);
  return quoted ? Opening::plain : Opening::ambiguous;
}

// For a node that does not begin with an operand.
Opening own_opening(const NODE& node) {
  switch (node.type) {
    case NODE_IF:
    case NODE_WHILE:
    case NODE_UNTIL: return Opening::modifier_word;
    case NODE_HASH:
    case NODE_DOT2:
    case NODE_DOT3:
    case NODE_FLIP2:
    case NODE_FLIP3:
    case NODE_FORWARD_ARGS: return Opening::no_argument;
    case NODE_KWARGS: {
      const NODE* const key = node.u1.node();
      return key && key->u3.node()->u1.node() ? Opening::ambiguous : Opening::no_argument;
    }
    case NODE_CALL:
      if (node.u2.symbol() == names::complement) return Opening::tilde;
      return sign_needs_space(node) ? Opening::no_argument : Opening::ambiguous;
    case NODE_LIT:
    case NODE_STR:
    case NODE_DSTR:
    case NODE_DSYM:
    case NODE_XSTR:
    case NODE_DXSTR:
    case NODE_DREGX:
    case NODE_DREGX_ONCE: return opening_of_literal(node);
    case NODE_COLON3:
    case NODE_ZARRAY: return Opening::ambiguous;
    default: return is_list(&node) ? Opening::ambiguous : Opening::plain;
  }
}

// The node whose own token begins the text; null if that is a parenthesis.
const NODE* leftmost(NODE* node, Place place) {
  for (node = unwrap_statement(node); node && fits(*node, place);) {
    NODE* const operand = unwrap_statement(first_operand(*node, place));
    if (!operand) return node;
    node = operand;
  }
  return nullptr;
}

}  // namespace

Precedence binary_precedence(Symbol name) {
  using names::Index;
  switch (static_cast<Index>(name->index)) {
    case Index::power: return Precedence::power;
    case Index::times:
    case Index::divide:
    case Index::modulo: return Precedence::multiplicative;
    case Index::plus:
    case Index::minus: return Precedence::additive;
    case Index::shift_left:
    case Index::shift_right: return Precedence::shift;
    case Index::bit_and: return Precedence::bit_and;
    case Index::bit_or:
    case Index::bit_xor: return Precedence::bit_or;
    case Index::less:
    case Index::less_equal:
    case Index::greater:
    case Index::greater_equal: return Precedence::comparison;
    case Index::compare:
    case Index::equal:
    case Index::case_equal:
    case Index::not_equal:
    case Index::match:
    case Index::not_match: return Precedence::equality;
    default: return Precedence::none;
  }
}

Precedence link_precedence(const NODE& link) {
  if (link.has(Mark::keyword)) return Precedence::logical;
  return link.type == NODE_AND ? Precedence::logical_and : Precedence::logical_or;
}

bool fits(const NODE& node, Place place) {
  switch (node.type) {
    // These can take parentheses of their own.
    case NODE_DEFINED: return true;
    case NODE_NOT: return node.has(Mark::keyword) || binds(node, place);
    // Only a `do` block can have clauses.
    case NODE_ITER: return !(place.do_is_taken && has_clauses(node.u2.node())) && binds(node, place);
    default: return binds(node, place);
  }
}

bool fits_as_written(NODE* node, Place place) {
  node = unwrap_statement(node);
  if (node && !binds(*node, place)) return false;
  if (place.block_command && place.next == Precedence::none) return true;
  for (place.loosest = Precedence::none; node; node = unwrap_statement(last_operand(*node))) {
    const bool has_operands = binding_of(*node).precedence < Precedence::primary;
    if (!binds(*node, place) || reaches_out(node, place) || (has_operands && place.do_is_taken)) return false;
    // The rest of a chain would be measured again at each link.
    while ((node->type == NODE_AND || node->type == NODE_OR) && is(node->u2.node(), node->type)) {
      node = node->u2.node();
    }
  }
  return true;
}

Opening opening_of(NODE* node, Place place) {
  const NODE* const first = leftmost(node, place);
  return first ? own_opening(*first) : Opening::plain;
}

bool sign_needs_space(const NODE& call) {
  const Place place = {.loosest = binding_of(call).precedence};
  NODE* const operand = unwrap_statement(call.u1.node());
  const NODE* const first = leftmost(operand, place);
  if (!is_number(first) || is_negative_number(first)) return false;
  // `-2 ** 2` is the one place where Ruby takes the sign off a number again.
  return !(call.u2.symbol() == names::unary_minus && is(operand, NODE_CALL) &&
           operand->u2.symbol() == names::power && operand->u1.node() == first && right_operand(*operand));
}

}  // namespace rubynode::internal
