// Calls with their arguments and blocks, and lambdas.

#include "base/ascii.hpp"
#include "tree/walk.hpp"
#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

bool is_capitalized(Symbol name) {
  return is_ascii(name->text.front()) ? is_upper(name->text.front())
                                      : name->encoding.starts_with_capital(name->text);
}

bool has_do_block(const Call& call, Place place) {
  if (!call.block() || call.node()->type == NODE_POSTEXE) return false;
  return has_clauses(call.block()->u2.node()) || (call.block()->has(Mark::keyword) && !place.do_is_taken);
}

// Whether a call that passes nothing would read as something else without `()`.
bool needs_empty_parentheses(const Call& call, Place place) {
  if (call.node()->type == NODE_SUPER) return true;
  if (!call.name() || call.name()->text.ends_with('?') || call.name()->text.ends_with('!')) return false;
  if (!call.receiver()) return !call.block();
  // `A::B` is a constant, `A::B { }` counts as a command, and `A::B do end` is an error.
  return call.node()->has(Mark::colons) && is_capitalized(call.name()) &&
         !(call.block() && !has_do_block(call, place) && place.block_command &&
           (place.loosest == Precedence::modifier || place.in_command_assignment));
}

// A last argument that opens on the line of the call, however many lines it takes.
bool hugs(Argument last) {
  const NODE* const value = last.splat ? nullptr : last.value;
  return is(value, NODE_HASH) || is(value, NODE_ARRAY) || is(value, NODE_LAMBDA) || is(value, NODE_ITER);
}

// Whether a final `*`, `**`, `&`, `...` or `a:` of a command would take what follows.
bool ends_open(const Call& call, Place place) {
  if (call.block_pass()) return !call.block_pass()->u2.node();
  const NODE* const last = call.arguments().back().value;
  if (!is(last, NODE_KWARGS)) return !last || last->type == NODE_FORWARD_ARGS;
  const NODE* value = nullptr;
  for (const NODE* const item : Items(last->u1.node())) value = item;
  return !value || (value->has(Mark::synthetic) && (call.block() || place.next != Precedence::none));
}

// Whether the parameters of a lambda can do without parentheses.
bool can_stand_bare(const NODE& var) {
  if (var.type == NODE_MASGN) return !var.u1.node() || !is(var.u1.node()->u1.node(), NODE_MASGN);
  if (var.type != NODE_PARAMS) return true;
  for (const NODE* const item : Items(var.u1.node())) {
    const NODE* value = item->u2.node();
    if (item->type == NODE_MASGN) return false;
    while (is(value, NODE_CALL) && value->u3.empty()) value = value->u1.node();
    if (value && (value->u1.node() || value->u2.node() || value->u3.node() || value->type == NODE_HASH))
      return false;
  }
  return var.u2.empty();
}

bool has_written_parameters(const NODE* var) {
  return var && var->type != NODE_NUMPARAMS && var->type != NODE_ITPARAM;
}

}  // namespace

void Printer::call(NODE* node, Place place) {
  const Call call(node);
  const bool command = is_command(call, place);
  // After the name of a variable, the lexer would not take the next name for that of a command.
  const bool inner_command = command && !is_named_as_variable(call);
  callee(call, place);
  if (call.is_index()) {
    bracketed_arguments("[]", call.arguments(), call.block_pass());
  } else if (command) {
    const Place last_place = place.left(Precedence::assignment, call.block() ? Precedence::none : place.next);
    command_arguments(call.arguments(), call.block_pass(), last_place.with_commands(inner_command));
  } else if (!call.passes_nothing() || call.node()->has(Mark::parens) || call.node()->has(Mark::bare) ||
             needs_empty_parentheses(call, place)) {
    bracketed_arguments("()", call.arguments(), call.block_pass());
  }
  if (call.block()) block(call.block(), has_do_block(call, place));
}

void Printer::callee(const Call& call, Place place) {
  const NODE& node = *call.node();
  if (node.type == NODE_POSTEXE) return text("END");
  if (!call.name()) return text(node.type == NODE_YIELD ? "yield" : "super");
  if (!call.receiver()) return text(call.name());

  // `f a do ... end.b` calls `b` on the result, and may stand only where that command could.
  Place receiver_place = place.receiver();
  receiver_place.block_command = place.block_command && !call.is_index();
  expression(call.receiver(), receiver_place);
  if (call.is_index()) return;
  if (node.type == NODE_QCALL) {
    text("&.");
  } else {
    text(node.has(Mark::colons) ? "::" : ".");
  }
  if (!node.has(Mark::bare) || call.name() != names::call) text(call.name());
}

bool Printer::is_named_as_variable(const Call& call) const {
  return call.name() && !call.receiver() && locals_.has(call.name());
}

bool Printer::is_command(const Call& call, Place place) const {
  if (!looks_like_command(call) || (originals_ && originals_->keeps_lines() && !whole_program_)) return false;
  const bool do_block = has_do_block(call, place);
  if (!(do_block ? place.block_command : place.command) || ends_open(call, place)) return false;
  const Argument first = call.arguments().front();
  if (first.splat && !first.value) return false;
  // Braces bind to the last argument, except in `f (a) { ... }`.
  if (call.block() && !do_block &&
      !(call.arguments().size() == 1 && !first.splat && is(first.value, NODE_NEWLINE) &&
        first.value->has(Mark::parens))) {
    return false;
  }
  const Opening opening =
      first.splat || !first.value ? Opening::ambiguous : opening_of(first.value, kArgument);
  if (!can_follow_word(opening)) return false;
  return opening != Opening::ambiguous || !is_named_as_variable(call);
}

void Printer::bracketed_arguments(std::string_view brackets, const ArgumentList& arguments,
                                  NODE* block_pass) {
  if (arguments.empty() && !block_pass) return text(brackets);
  const bool alone = arguments.size() == 1 && !block_pass && !arguments.front().splat;
  if (alone && (hugs(arguments.front()) || brackets == "[]") && !is(arguments.front().value, NODE_KWARGS)) {
    text(brackets.substr(0, 1));
    expression(arguments.front().value, kSoleArgument);
    return text(brackets.substr(1));
  }
  open_brackets(brackets.substr(0, 1));
  arguments.each([&](Argument item, std::size_t index) {
    if (index > 0) comma(Cue::space);
    argument(item, alone ? kSoleArgument : kArgument);
  });
  if (block_pass && !arguments.empty()) comma(Cue::space);
  if (block_pass) block_argument(block_pass, kArgument);
  close_brackets(brackets.substr(1));
}

void Printer::command_arguments(const ArgumentList& arguments, NODE* block_pass, Place place) {
  place.do_is_taken = true;
  const Place last_place = place.right(Precedence::assignment);
  const Place inner_place = place.left(Precedence::assignment, Precedence::none);
  text(" ");
  if (arguments.size() == 1 && !block_pass && !is(arguments.front().value, NODE_KWARGS)) {
    return argument(arguments.front(), last_place.with_commands(place.command && !arguments.front().splat));
  }
  const bool hugging = !block_pass && hugs(arguments.back());
  open_continuation();
  arguments.each([&](Argument item, std::size_t index) {
    const bool last = index + 1 == arguments.size() && !block_pass;
    if (last && hugging) {
      close_continuation();
      text(", ");
    } else if (index > 0) {
      comma(Cue::fill);
    }
    argument(item, last ? last_place : inner_place);
  });
  if (block_pass && !arguments.empty()) comma(Cue::fill);
  if (block_pass) block_argument(block_pass, last_place);
  if (!hugging) close_continuation();
}

void Printer::argument(Argument argument, Place place) {
  if (argument.splat) {
    text("*");
    if (argument.value) expression(argument.value, place);
  } else if (is(argument.value, NODE_KWARGS) && argument.value->u1.node()) {
    pairs(argument.value->u1.node(), place);
  } else {
    expression(argument.value, place);
  }
}

void Printer::block_argument(NODE* block_pass, Place place) {
  NODE* const value = block_pass->u2.node();
  // `&.` is a token of its own.
  if (is_range(value) && value->u1.empty()) place = kPrimary;
  text("&");
  if (value) expression(value, place);
}

void Printer::block(NODE* node, bool do_block) {
  NODE* const body = node->u2.node();
  const bool parameters =
      node->type == NODE_ITER && (node->u1.integer() || has_written_parameters(node->u1.node()));
  if (node->type == NODE_ITER) visit(&Printer::open_block_scope, node);
  if (!do_block) cue(Cue::open_group);
  text(do_block ? " do" : " {");
  if (parameters) {
    cue(Cue::open_single_line);
    text(" |");
    block_parameters(node->u1.node(), kPrimary);
    text("|");
    cue(Cue::close_single_line);
  }
  if (do_block) {
    body_with_clauses(body);
    end_keyword();
  } else if (is_blank(body)) {
    text(parameters ? " }" : "}");
    cue(Cue::close_group);
  } else {
    cue(Cue::indent);
    cue(Cue::space);
    statements(body, Cue::line);
    close_brackets("}", Cue::space);
  }
  visit(&Printer::close_scope, node);
}

void Printer::lambda(NODE* node) {
  NODE* const var = has_written_parameters(node->u1.node()) ? node->u1.node() : nullptr;
  const bool parentheses = node->has(Mark::parens) || node->u1.integer() || (var && !can_stand_bare(*var));
  visit(&Printer::open_block_scope, node);
  text("->");
  if (parentheses || var) text(parentheses ? "(" : " ");
  cue(Cue::open_single_line);
  if (var) block_parameters(var, kArgument);
  cue(Cue::close_single_line);
  if (parentheses) text(")");
  block(node, node->has(Mark::keyword) || has_clauses(node->u2.node()));
}

}  // namespace rubynode::internal
