#include "unparse/forms.hpp"

#include "base/ascii.hpp"
#include "unparse/precedence.hpp"

namespace rubynode::internal {

bool looks_like_command(const Call& call) {
  if (call.has(Mark::parens) || call.has(Mark::bare) || call.passes_nothing() || call.is_index())
    return false;
  return call.type() != NODE_CALL || call.has(Mark::dotted) || is_word_start(call.name()->text.front());
}

NODE* right_operand(const Call& call) {
  if (call.has(Mark::dotted) || binary_precedence(call.name()) == Precedence::none) return nullptr;
  NODE* const operand = call.sole_operand();
  // Beside a regexp literal, `=~` would read back as a `match2` or a `match3`.
  const bool matches_regexp =
      call.name() == names::match && (is_regexp(call.receiver()) || is_regexp(operand));
  return matches_regexp ? nullptr : operand;
}

bool is_unary(const Call& call) {
  const Symbol name = call.name();
  return (name == names::unary_minus || name == names::unary_plus || name == names::complement) &&
         !call.has_arguments() && !call.has(Mark::dotted);
}

bool is_modifier(If conditional) {
  return conditional.has(Mark::modifier) && conditional.body() && !conditional.else_body();
}

bool is_modifier(WhileLoop loop) {
  // After `begin ... end`, the modifier would run the body first.
  return loop.runs_body_first() ||
         (loop.has(Mark::modifier) && loop.body() && !is(unwrap_statement(loop.body()), NODE_BEGIN));
}

bool is_endless(const NODE& definition) {
  if (!definition.has(Mark::endless)) return false;
  const MethodDefinition method(definition);
  const bool setter =
      method.name()->text.ends_with('=') && binary_precedence(method.name()) == Precedence::none;
  return !setter && sole_statement(method.body()) && !has_clauses(method.body());
}

}  // namespace rubynode::internal
