// Methods and their parameters, classes, modules, `alias` and `undef`.

#include <utility>

#include "tree/walk.hpp"
#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

constexpr std::int64_t kNoRest = -1;

bool has_parameters(const MethodParts& parts) {
  const NODE* const list = parts.parameters;
  if (parts.block_parameter) return true;
  if (is(list, NODE_ARGS)) return list->u1.node() || list->u2.raw() != kNoRest || list->u3.raw() > 0;
  return list && list->u1.node();
}

// `def f (a, b), c` would end the list at the first parenthesis.
bool starts_with_parenthesis(const NODE* list) {
  return is(list, NODE_PARAMS) && list->u1.node() && is(list->u1.node()->u1.node(), NODE_MASGN);
}

bool is_simple_receiver(const NODE& node) {
  switch (node.type) {
    case NODE_NEWLINE:
    case NODE_SELF:
    case NODE_NIL:
    case NODE_TRUE:
    case NODE_FALSE:
    case NODE_CONST:
    case NODE_VCALL:
    case NODE_LVAR:
    case NODE_DVAR:
    case NODE_IVAR:
    case NODE_GVAR:
    case NODE_CVAR: return true;
    default: return false;
  }
}

}  // namespace

void Printer::method(NODE* node, Place place) {
  text("def ");
  if (node->type == NODE_DEFS) {
    NODE* const receiver = unwrap_statement(node->u1.node());
    const bool simple = is_simple_receiver(*receiver);
    if (!simple) text("(");
    expression(receiver, kExpression);
    if (!simple) text(")");
    text(node->has(Mark::colons) ? "::" : ".");
  }
  text(node->u2);

  NODE* const scope = node->u3.node();
  const MethodParts parts(scope);
  const bool endless = is_endless(*node);
  const bool parameters = has_parameters(parts);
  visit(&Printer::open_body_scope, scope);
  if (parameters && (node->has(Mark::parens) || endless || starts_with_parenthesis(parts.parameters))) {
    open_brackets("(");
    method_parameters(scope, parts);
    close_brackets(")");
  } else if (parameters) {
    text(" ");
    open_continuation();
    method_parameters(scope, parts);
    close_continuation();
  } else if (node->has(Mark::parens)) {
    text("()");
  }

  if (endless) {
    text(" = ");
    // As the argument of a command, as in `private def f = puts a`, the body may be one too.
    place.in_command_assignment = place.command;
    assigned(sole_statement(parts.body), place);
  } else {
    body_with_clauses(parts.body);
    end_keyword();
  }
  visit(&Printer::close_scope, scope);
}

void Printer::method_parameters(const NODE* scope, const MethodParts& parts) {
  NODE* const list = parts.parameters;
  if (is(list, NODE_PARAMS)) return parameter_list(list, kArgument);
  bool first = true;
  const auto next = [&] {
    if (!std::exchange(first, false)) comma(Cue::space);
  };
  if (list) {
    for (const Symbol name : required_parameters(*scope, *list)) {
      next();
      text(name);
    }
    for (NODE* const optional : Items(list->u1.node())) {
      next();
      parameter(unwrap(optional), kArgument);
    }
    if (list->u2.raw() != kNoRest) {
      next();
      text("*");
      const Symbol name = rest_parameter(*scope, *list);
      name ? text(name) : cue(Cue::open_end);
    }
  }
  if (!parts.block_parameter) return;
  next();
  parameter(parts.block_parameter, kArgument);
}

void Printer::block_parameters(NODE* var, Place place) {
  if (!var) return;
  if (var->type == NODE_PARAMS) return parameter_list(var, place);
  if (var->type != NODE_MASGN) return parameter(var, place);
  targets(var, false);
  // `|a,|` takes its argument apart, which `|a|` does not.
  if (var->u3.empty() && var->u1.node() && var->u1.node()->u3.empty()) text(",");
}

void Printer::parameter_list(NODE* params, Place place) {
  bool first = true;
  for (NODE* const item : Items(params->u1.node())) {
    if (item->type == NODE_EXCESS_COMMA) {
      text(",");
      break;
    }
    if (!std::exchange(first, false)) comma(Cue::space);
    parameter(item, place);
  }
  first = true;
  for (NODE* const local : Items(params->u2.node())) {
    text(std::exchange(first, false) ? "; " : ", ");
    parameter(local, place);
  }
}

void Printer::parameter(NODE* node, Place place) {
  switch (node->type) {
    case NODE_MASGN: return visit(&Printer::nested_parameter, node);
    case NODE_NO_KW_ARG: return text("**nil");
    case NODE_FORWARD_ARGS: text("..."); break;
    case NODE_REST_ARG: text("*"); break;
    case NODE_KW_REST_ARG: text("**"); break;
    case NODE_BLOCK_ARG: text("&"); break;
    default: break;
  }
  if (!node->u1.symbol()) return cue(Cue::open_end);
  text(node->u1);
  visit(&Printer::declare, node);
  if (node->type == NODE_KW_ARG) text(":");
  if (NODE* const value = node->u2.node()) {
    text(node->type == NODE_KW_ARG ? " " : " = ");
    expression(value, place);
  }
}

void Printer::class_definition(NODE* node) {
  if (node->type == NODE_SCLASS) {
    text("class << ");
    expression(node->u1.node(), kExpression);
  } else {
    text(node->type == NODE_CLASS ? "class " : "module ");
    expression(node->u1.node(), kPrimary);
  }
  if (NODE* const superclass = node->u3.node()) {
    text(" < ");
    expression(superclass, kExpression);
  }
  NODE* const scope = node->u2.node();
  visit(&Printer::open_body_scope, scope);
  body_with_clauses(scope ? scope->u3.node() : nullptr);
  cue(Cue::indent);
  visit(&Printer::comments_inside, node);
  cue(Cue::dedent);
  visit(&Printer::close_scope, scope);
  end_keyword();
}

void Printer::method_name(NODE* name) {
  const Symbol word = name->u1.symbol();
  const bool variable = word && (word->text.starts_with('@') || word->text.starts_with('$'));
  if (word && !variable && name->has(Mark::bare) &&
      is_plain_symbol({word->text, word->encoding}, encoding_)) {
    return text(word);
  }
  symbol(name);
}

void Printer::undef(NODE* node) {
  text("undef ");
  if (node->type == NODE_UNDEF) return method_name(node->u2.node());
  for (const NODE* cell = node; cell; cell = cell->u3.node()) {
    if (cell != node) text(", ");
    method_name(cell->u1.node()->u2.node());
  }
}

}  // namespace rubynode::internal
