// Methods and their parameters, classes, modules, `alias` and `undef`.

#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

// Whether `def receiver.f` can do without parentheses around the receiver.
bool is_simple_receiver(const NODE* node) {
  return VariableRead::matches(node) ||
         is_any<NODE_NEWLINE, NODE_SELF, NODE_NIL, NODE_TRUE, NODE_FALSE, NODE_CONST, NODE_VCALL>(node);
}

}  // namespace

void Printer::method_definition(MethodDefinition node, Place place) {
  text("def ");
  if (NODE* const receiver = unwrap_statement(node.receiver())) {
    const bool simple = is_simple_receiver(receiver);
    if (!simple) text("(");
    expression(receiver, kExpression);
    text(simple ? "" : ")", dot_of(*node.node(), false));
  }
  text(node.name());

  const MethodScope scope(node.scope());
  const bool endless = is_endless(*node.node());
  visit(&Printer::open_body_scope, node.scope());
  if (scope.parameters().empty()) {
    if (node.has(Mark::parens)) text("()");
  } else if (node.has(Mark::parens) || endless || scope.parameters().start_with_parenthesis()) {
    open_brackets("(");
    parameter_list(scope.parameters(), kArgument);
    close_brackets(")");
  } else {
    text(" ");
    open_continuation();
    parameter_list(scope.parameters(), kArgument);
    close_continuation();
  }

  if (endless) {
    text(" = ");
    // If the definition is the argument of a command, its body may be a command: `private def f = puts a`.
    place.in_command_assignment = place.command;
    assigned_value(sole_statement(scope.body()), place);
  } else {
    body_with_clauses(Begin::of_body(scope.body()));
    keyword_line("end");
  }
  visit(&Printer::close_scope, nullptr);
}

void Printer::parameter_list(const Parameters& parameters, Place place) {
  // `|a,|` takes its argument apart, which `|a|` does not.
  std::string_view trailing_comma = parameters.has_trailing_comma() ? "," : "";
  std::string_view before_local = "; ";
  bool first = true;
  parameters.each([&](const Parameter& item) {
    if (item.kind == Parameter::Kind::block_local) {
      text(std::exchange(trailing_comma, ""), std::exchange(before_local, ", "));
    } else if (!std::exchange(first, false)) {
      comma(Cue::space);
    }
    parameter(item, place);
  });
  text(trailing_comma);
}

void Printer::parameter(const Parameter& item, Place place) {
  using Kind = Parameter::Kind;
  switch (item.kind) {
    case Kind::destructured: return visit(&Printer::destructured_parameter, item.node);
    case Kind::no_keywords: return text("**nil");
    case Kind::forwarding: text("..."); break;
    case Kind::rest: text("*"); break;
    case Kind::keyword_rest: text("**"); break;
    case Kind::block: text("&"); break;
    case Kind::positional:
    case Kind::keyword:
    case Kind::block_local: break;
  }
  if (!item.name) return cue(Cue::open_end);
  text(item.name);
  if (item.node) visit(&Printer::declare, item.node);
  if (item.kind == Kind::keyword) text(":");
  if (!item.default_value) return;
  text(item.kind == Kind::keyword ? " " : " = ");
  expression(item.default_value, place);
}

// Unlike a target, `(a)` takes its argument apart without a comma, and `(a,)` is an error.
void Printer::destructured_parameter(NODE* node, Place place) {
  std::string_view separator = "(";
  Parameters::of(node).each([&](const Parameter& part) {
    text(std::exchange(separator, ", "));
    parameter(part, place);
  });
  text(")");
}

void Printer::class_definition(ClassDefinition node) {
  text(node.type() == NODE_MODULE ? "module " : "class ", node.is_singleton() ? "<< " : "");
  expression(node.subject(), node.is_singleton() ? kExpression : kPrimary);
  if (node.superclass()) {
    text(" < ");
    expression(node.superclass(), kExpression);
  }
  visit(&Printer::open_body_scope, node.scope());
  body_with_clauses(Begin::of_body(node.body()));
  cue(Cue::indent);
  visit(&Printer::comments_inside, node.node());
  cue(Cue::dedent);
  visit(&Printer::close_scope, nullptr);
  keyword_line("end");
}

void Printer::method_name(NODE* node) {
  const Symbol name = LiteralValue(node).symbol();
  const bool bare = name && node->has(Mark::bare) && !name->text.starts_with('@') &&
                    !name->text.starts_with('$') && is_plain_symbol({name->text, name->encoding}, encoding_);
  bare ? text(name) : symbol(Interpolated(node));
}

void Printer::method_alias(Fields<NODE_ALIAS> node) {
  text("alias ");
  method_name(node.nd_new());
  text(" ");
  method_name(node.nd_old());
}

void Printer::undef(Undef node) {
  std::string_view separator = "undef ";
  node.each_name([&](NODE* name) {
    text(std::exchange(separator, ", "));
    method_name(name);
  });
}

}  // namespace rubynode::internal
