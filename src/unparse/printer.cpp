#include "unparse/printer.hpp"

#include <stdexcept>

#include "base/ascii.hpp"

namespace rubynode::internal {
namespace {

// Deep enough for nearly all real code, and shallow enough for the smallest thread stack.
constexpr std::size_t kDeepestVisit = 24;

}  // namespace

Printer::Printer(const Document& document, Originals* originals)
    : document_(document), encoding_(document.source.encoding()), originals_(originals) {
  if (originals && originals->keeps_lines()) layout_.cue(Cue::open_single_line);
}

std::string Printer::print_program() {
  whole_program_ = true;
  for (const Symbol name : document_.given_locals) locals_.declare(name);
  file_comments();
  run(&Printer::program, document_.root, kStatement);
  std::string text = layout_.finish();
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  if (document_.data) text.append("__END__\n").append(document_.source.text(*document_.data));
  return text;
}

std::string Printer::print(NODE* node, Place place) {
  const bool is_body = is(node, NODE_PRELUDE) || is(node, NODE_SCOPE) || is(node, NODE_BLOCK);
  run(is_body && !originals_ ? &Printer::program : &Printer::placed_expression, node, place);
  return layout_.finish();
}

void Printer::run(Method method, NODE* node, Place place) {
  std::vector<Step> pending;
  visit(method, node, place);
  while (!later_.empty() || !pending.empty()) {
    pending.insert(pending.end(), later_.rbegin(), later_.rend());
    later_.clear();
    const Step step = pending.back();
    pending.pop_back();
    if (step.method) {
      visit(step.method, step.node, step.place);
    } else if (!step.text.empty()) {
      layout_.text(step.text);
    } else {
      layout_.cue(step.cue);
    }
  }
}

void Printer::visit(Method method, NODE* node, Place place) {
  if (depth_ == kDeepestVisit || !later_.empty()) {
    return later_.push_back({.method = method, .node = node, .place = place});
  }
  ++depth_;
  (this->*method)(node, place);
  --depth_;
}

void Printer::put_off(std::string_view text) {
  if (!text.empty()) later_.push_back({.text = later_texts_.copy(text)});
}

void Printer::placed_expression(NODE* node, Place place) {
  node = unwrap_statement(node);
  if (!node) return text("nil");
  if (originals_ && originals_->keeps(node, place)) return kept_expression(node, place);
  if (fits(*node, place)) return dispatch(node, place);
  if (node->type == NODE_BLOCK) return parenthesized(node);
  text("(");
  // The source may do without these parentheses, as in `!..a rescue b`; then what follows them follows the
  // node.
  Place inside = kStatement;
  if (originals_ && whole_program_) inside.next = place.next;
  dispatch(node, inside);
  text(")");
}

void Printer::kept_expression(NODE* node, Place place) {
  const bool bare = !originals_->keeps_lines() || fits_as_written(node, place);
  if (!bare) text("(");
  originals_->insert(node);
  cue(Cue::hole);
  if (!bare) text(")");
}

void Printer::dispatch(NODE* node, Place place) {
  switch (node->type) {
    case NODE_NEWLINE: return parenthesized(node->u3.node());
    case NODE_BLOCK:
    case NODE_UNDEF: return undef(node);
    case NODE_BEGIN:
      text("begin");
      body_with_clauses(node->u2.node());
      return end_keyword();

    case NODE_IF: return conditional(node, place);
    case NODE_CASE:
    case NODE_CASE3: return case_expression(node->u1.node(), node->u2.node(), place);
    case NODE_WHEN: return case_expression(nullptr, node, place);
    case NODE_WHILE:
    case NODE_UNTIL: return loop(node, place);
    case NODE_FOR: return for_loop(node);
    case NODE_BREAK:
    case NODE_NEXT:
    case NODE_RETURN: return jump(name_of(node->type), node->u1.node(), place);
    case NODE_RESCUE:
    case NODE_ENSURE: return rescue_expression(node, place);
    case NODE_RESBODY: return rescue_clause(node);

    case NODE_AND:
    case NODE_OR: return logical_chain(node, place);
    case NODE_NOT: return negation(node, place);
    case NODE_DEFINED: return defined(node, place);
    case NODE_DOT2:
    case NODE_DOT3:
    case NODE_FLIP2:
    case NODE_FLIP3: return range(node, place);
    case NODE_MATCH2:
    case NODE_MATCH3:
    case NODE_MATCH_ASGN: return regexp_match(node, place);

    case NODE_LVAR:
    case NODE_DVAR: return local_variable(node);
    case NODE_GVAR:
    case NODE_IVAR:
    case NODE_CVAR:
    case NODE_CONST: return text(node->u1);
    case NODE_COLON2:
    case NODE_COLON3: return constant_path(node, place);
    // 0 stands for any number too large to be a group; `$0` is another variable.
    case NODE_NTH_REF:
      return text(node->u2.raw() == 0 ? "$4294967296" : '$' + std::to_string(node->u2.raw()));
    case NODE_BACK_REF: return text(std::string{'$', static_cast<char>(node->u2.raw())});
    case NODE_MASGN: return multiple_assignment(node, place);

    case NODE_VCALL: text(node->u2); return text(locals_.has(node->u2.symbol()) ? "()" : "");
    case NODE_CALL:
      if (NODE* const right = right_operand(*node))
        return binary(node->u1.node(), node->u2.symbol(), right, place);
      return is_unary(*node) ? unary(node, place) : call(node, place);
    case NODE_QCALL:
    case NODE_FCALL:
    case NODE_SUPER:
    case NODE_ZSUPER:
    case NODE_YIELD:
    case NODE_ITER:
    case NODE_BLOCK_PASS: return call(node, place);
    case NODE_POSTEXE: return text("END");
    case NODE_LAMBDA: return lambda(node);
    case NODE_FORWARD_ARGS: return text("...");

    case NODE_DEFN:
    case NODE_DEFS: return method(node, place);
    case NODE_CLASS:
    case NODE_MODULE:
    case NODE_SCLASS: return class_definition(node);
    case NODE_ALIAS:
      text("alias ");
      method_name(node->u1.node());
      text(" ");
      return method_name(node->u2.node());
    case NODE_VALIAS:
      text("alias ");
      text(node->u1);
      text(" ");
      return text(node->u2);
    case NODE_PARAMS: return parameter_list(node, kArgument);
    case NODE_BLOCK_ARG:
    case NODE_REST_ARG:
    case NODE_KW_ARG:
    case NODE_KW_REST_ARG:
    case NODE_NO_KW_ARG: return parameter(node, kArgument);

    case NODE_SELF:
    case NODE_NIL:
    case NODE_TRUE:
    case NODE_FALSE:
    case NODE_REDO:
    case NODE_RETRY: return text(name_of(node->type));
    case NODE_ENCODING: return text("__ENCODING__");
    case NODE_LIT:
    case NODE_MATCH: return literal(node);
    case NODE_STR:
    case NODE_DSTR:
    case NODE_XSTR:
    case NODE_DXSTR: return string(node);
    case NODE_EVSTR: return interpolation(node, nullptr);
    case NODE_DSYM: return symbol(node);
    case NODE_DREGX:
    case NODE_DREGX_ONCE: return regexp(node);
    case NODE_ARRAY:
    case NODE_ZARRAY:
    case NODE_SPLAT:
    case NODE_ARGSCAT:
    case NODE_ARGSPUSH: return array(node);
    case NODE_SVALUE:
    case NODE_TO_ARY: return expression(node->u1.node(), place);
    case NODE_HASH:
    case NODE_KWARGS: return hash(node);

    case NODE_MATCH_REQUIRED:
    case NODE_MATCH_PREDICATE: return pattern_match(node, place);
    case NODE_GUARD:
    case NODE_ARYPTN:
    case NODE_FNDPTN:
    case NODE_HSHPTN:
    case NODE_ALTPTN:
    case NODE_ASPTN:
    case NODE_PIN: return top_pattern(node, place);

    default:
      // The `op_asgn2` that holds three names has no receiver.
      if (is_assignment(*node) && !(node->type == NODE_OP_ASGN2 && node->u1.symbol())) {
        return assignment(node, place);
      }
      throw std::invalid_argument("a `" + std::string(name_of(node->type)) +
                                  "` node has no source text of its own");
  }
}

void Printer::open_brackets(std::string_view bracket, Cue inside) {
  cue(Cue::open_group);
  text(bracket);
  cue(Cue::indent);
  cue(inside);
}

void Printer::close_brackets(std::string_view bracket, Cue inside) {
  cue(Cue::dedent);
  cue(inside);
  text(bracket);
  cue(Cue::close_group);
}

void Printer::open_continuation() {
  cue(Cue::open_group);
  cue(Cue::indent);
}

void Printer::close_continuation() {
  cue(Cue::dedent);
  cue(Cue::close_group);
}

// A tree may read a local before the text has set it, as `x = 1 unless x` does without its marks. The bare
// name would then be a call, but `x = x` declares the local and keeps its value.
void Printer::local_variable(NODE* node) {
  const Symbol name = node->u1.symbol();
  const bool implicit =
      name == names::it || (name->text.size() == 2 && name->text[0] == '_' && is_digit(name->text[1]));
  if (!whole_program_ || implicit || locals_.has(name)) return text(name);
  locals_.declare(name);
  text("(");
  text(name);
  text(" = ");
  text(name);
  text(")");
}

void Printer::declare(NODE* variable, Place /*unused*/) { locals_.declare(variable->u1.symbol()); }

void Printer::open_block_scope(NODE* /*unused*/, Place /*unused*/) { locals_.open_block(); }

// The parameters of an `args` node have no nodes of their own to declare them.
void Printer::open_body_scope(NODE* scope, Place /*unused*/) {
  locals_.open_body();
  const NODE* const args = MethodParts(scope).parameters;
  if (!is(args, NODE_ARGS)) return;
  for (const Symbol name : required_parameters(*scope, *args)) locals_.declare(name);
  if (const Symbol rest = rest_parameter(*scope, *args)) locals_.declare(rest);
}

void Printer::close_scope(NODE* /*unused*/, Place /*unused*/) { locals_.close(); }

}  // namespace rubynode::internal
