// Conditionals, loops, jumps and `rescue`.

#include "tree/walk.hpp"
#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

// The `if` that an `else` branch holds as its `elsif`. One that was written inside `else` has a wrapper.
NODE* elsif_in(NODE* branch) {
  NODE* const inner = unwrap_statement(branch);
  if (!is(inner, NODE_IF)) return nullptr;
  return inner->has(Mark::elsif) || (inner == branch && inner->marks == Marks()) ? inner : nullptr;
}

bool has_block_in_receiver(NODE* node) {
  while (node && is_call(*node)) {
    node = Call(node).receiver();
    if (is(node, NODE_ITER)) return true;
  }
  return false;
}

}  // namespace

void Printer::conditional(NODE* node, Place place) {
  if (node->has(Mark::ternary)) return ternary(node, place);
  const bool unless = node->has(Mark::unless);
  NODE* const first = (unless ? node->u3 : node->u2).node();
  NODE* otherwise = (unless ? node->u2 : node->u3).node();
  if (is_modifier(*node)) return modifier(first, unless ? " unless " : " if ", node->u1.node(), place);

  text(unless ? "unless " : "if ");
  expression(node->u1.node(), place.enclosed());
  indented(first);
  for (NODE* clause = nullptr; !unless && (clause = elsif_in(otherwise)); otherwise = clause->u3.node()) {
    cue(Cue::line);
    text("elsif ");
    expression(clause->u1.node(), place.enclosed());
    indented(clause->u2.node());
  }
  else_clause(otherwise);
  end_keyword();
}

void Printer::ternary(NODE* node, Place place) {
  expression(node->u1.node(), place.left(Precedence::range, Precedence::ternary));
  text(" ? ");
  expression(node->u2.node(), place.left(Precedence::assignment, Precedence::none));
  text(" : ");
  expression(node->u3.node(), place.right(Precedence::ternary));
}

void Printer::modifier(NODE* body, std::string_view word, NODE* condition, Place place) {
  expression(body, place.left(Precedence::modifier, Precedence::modifier).with_commands());
  text(word);
  expression(condition, place.right(Precedence::logical).with_commands());
}

void Printer::loop(NODE* node, Place place) {
  const std::string_view word = node->type == NODE_WHILE ? " while " : " until ";
  if (node->u3.integer() == 0) {
    text("begin");
    body_with_clauses(node->u2.node());
    end_keyword();
    text(word);
    return expression(node->u1.node(), place.right(Precedence::logical).with_commands());
  }
  if (is_modifier(*node)) return modifier(node->u2.node(), word, node->u1.node(), place);
  text(word.substr(1));
  expression(node->u1.node(), kLoopHead);
  indented(node->u2.node());
  end_keyword();
}

void Printer::for_loop(NODE* node) {
  NODE* const variables = node->u1.node();
  text("for ");
  if (is(variables, NODE_MASGN) && !variables->has(Mark::parens)) {
    targets(variables, true);
  } else {
    visit(&Printer::target, variables);
  }
  text(" in ");
  expression(node->u3.node(), kLoopHead);
  indented(node->u2.node());
  end_keyword();
}

void Printer::case_expression(NODE* subject, NODE* clause, Place place) {
  text(subject ? "case " : "case");
  if (subject) expression(subject, place.enclosed());
  for (; is(clause, NODE_WHEN) || is(clause, NODE_IN); clause = clause->u3.node()) {
    cue(Cue::line);
    if (clause->type == NODE_WHEN) {
      text("when ");
      when_values(clause->u1.node(), place.left(Precedence::assignment, Precedence::none));
    } else {
      text("in ");
      top_pattern(clause->u1.node(), kArgument);
    }
    cue(Cue::then);
    indented(clause->u2.node(), place.left(Precedence::modifier, Precedence::none).with_commands());
  }
  else_clause(clause);
  end_keyword();
}

void Printer::when_values(NODE* values, Place place) {
  open_continuation();
  cue(Cue::indent);
  for (const NODE* cell = values; cell; cell = cell->u3.node()) {
    NODE* const value = cell->u1.node();
    if (cell != values) comma(Cue::fill);
    if (is(value, NODE_WHEN)) text("*");
    expression(is(value, NODE_WHEN) ? value->u1.node() : value, place);
  }
  cue(Cue::dedent);
  close_continuation();
}

void Printer::else_clause(NODE* body) {
  if (!body) return;
  cue(Cue::line);
  text("else");
  indented(body);
}

void Printer::jump(std::string_view word, NODE* value, Place place) {
  text(word);
  if (!value) return;
  text(" ");
  ArgumentList values = ArgumentList::of(value);
  if (value->type == NODE_SVALUE) values = ArgumentList(value->u1.node());
  if (is_list(value) && value->has(Mark::bare) && ArgumentList(value).size() > 1)
    values = ArgumentList(value);

  const bool alone = values.size() == 1 && !values.front().splat;
  values_after_keyword(values, place.with_commands(alone));
}

// There `if` and its kin would be modifiers.
void Printer::values_after_keyword(const ArgumentList& values, Place place) {
  Place last_place = place.right(Precedence::assignment).with_commands(place.command);
  // `return f a do ... end.b` would call `b` on the `return`.
  if (has_block_in_receiver(values.back().value)) last_place.block_command = false;
  if (values.size() > 1) open_continuation();
  values.each([&](Argument item, std::size_t index) {
    if (index > 0) comma(Cue::fill);
    const Place here =
        index + 1 == values.size() ? last_place : place.left(Precedence::assignment, Precedence::none);
    if (index > 0 || item.splat || opening_of(item.value, here) != Opening::modifier_word)
      return argument(item, here);
    is(item.value, NODE_KWARGS) ? hash(item.value) : parenthesized(item.value);
  });
  if (values.size() > 1) close_continuation();
}

void Printer::rescue_expression(NODE* node, Place place) {
  if (!is_modifier(*node)) {
    text("begin");
    body_with_clauses(node);
    return end_keyword();
  }
  expression(node->u1.node(), place.left(Precedence::modifier, Precedence::rescue).with_commands());
  text(" rescue ");
  NODE* const handler = unwrap_statement(node->u2.node()->u2.node());
  // Any statement may follow but an assignment with commas or a command.
  const bool assigns = handler && (handler->type == NODE_MASGN || is_assignment(*handler));
  expression(handler, place.right(assigns ? Precedence::logical : Precedence::statement).with_commands());
}

void Printer::rescue_clause(NODE* clause) {
  text("rescue");
  if (NODE* const classes = clause->u3.node()) {
    text(" ");
    values_after_keyword(ArgumentList(classes), kArgument);
  }
  NODE* body = clause->u2.node();
  NODE* const first = unwrap_statement(is(body, NODE_BLOCK) ? body->u1.node() : body);
  if (first && first->has(Mark::captured)) {
    text(" => ");
    if (first->type == NODE_ATTRASGN || first->type == NODE_QATTRASGN) {
      attribute_target(first, ArgumentList(first->u3.node()).without_last(), kArgument);
    } else {
      visit(&Printer::target, first);
    }
    body = is(body, NODE_BLOCK) ? body->u3.node() : nullptr;
  }
  indented(body);
}

}  // namespace rubynode::internal
