#include "code/from_nodes/classify.hpp"

#include <stdexcept>
#include <string>

#include "dump/ruby_literals.hpp"
#include "unparse/forms.hpp"

namespace rubynode::internal::code {
namespace {

Kind kind_of_literal(const NODE& node) {
  if (node.u1.symbol()) return Kind::SymbolLiteral;
  const Literal* const literal = node.u1.literal();
  if (!literal) return Kind::IntegerLiteral;
  if (literal->imaginary) return Kind::ComplexLiteral;
  switch (literal->kind) {
    case Literal::Kind::string: return Kind::StringLiteral;
    case Literal::Kind::regexp: return Kind::RegexpLiteral;
    case Literal::Kind::real: return Kind::FloatLiteral;
    case Literal::Kind::rational: return Kind::RationalLiteral;
    default: return Kind::IntegerLiteral;
  }
}

Kind named(Object& object, Kind kind, Slot name) {
  object.name = name.symbol();
  return kind;
}

Kind named(Object& object, Kind kind, std::string_view name) {
  object.put_name(name, Encoding::kAscii);
  return kind;
}

Kind flagged(Object& object, Kind kind, int bit, bool on) {
  object.put_flag(bit, on);
  return kind;
}

// In a slot, 0 is `||` and 1 is `&&`.
Kind op_assign(Object& object, Slot op) {
  if (op.symbol()) return named(object, Kind::OpAssign, op);
  return named(object, Kind::OpAssign, op.raw() == 0 ? names::logical_or : names::logical_and);
}

bool is_internal(const NODE& call) {
  const NODE* const receiver = call.u1.node();
  return receiver ? is(receiver, NODE_CONST) && receiver->u1.symbol()->text == "Primitive"
                  : call.u2.symbol()->text.starts_with("__builtin_");
}

bool is_repeat(const NODE& iter) {
  const NODE* const call = iter.u3.node();
  return iter.type == NODE_ITER && iter.u1.empty() && is(call, NODE_FCALL) && call->u3.empty() &&
         call->u2.symbol()->text == "loop";
}

Kind classify_call(Object& object) {
  const NODE& call = *inner_call(object.node);
  if (call.type == NODE_POSTEXE) return Kind::EndBlock;
  if (object.origin->reading() == Reading::modelled && is_repeat(*object.node))
    return flagged(object, Kind::While, field::While::is_repeat, true);
  object.marks = call.marks;
  if (call.type == NODE_YIELD) return Kind::Yield;
  if (call.type == NODE_SUPER || call.type == NODE_ZSUPER)
    return flagged(object, Kind::Super, field::Super::is_implicit, call.type == NODE_ZSUPER);
  object.put_flag(field::Call::is_safe, call.type == NODE_QCALL);
  return named(object, is_internal(call) ? Kind::Internal : Kind::Call, call.u2);
}

Kind classify_variable_assignment(Object& object) {
  const NODE& node = *object.node;
  if (node.u2.empty())
    return named(object, node.type == NODE_CDECL ? Kind::Constant : Kind::Variable, node.u1);
  const NODE* const operation = compound_operation(node);
  return operation ? op_assign(object, operation->u2) : Kind::Assign;
}

Kind classify_loop(Object& object) {
  object.put_flag(field::While::is_do_while, object.node->u3.integer() == 0);
  return flagged(object, Kind::While, field::While::is_until, object.node->type == NODE_UNTIL);
}

Kind bound(Object& object, Kind kind, bool is_bound = true) {
  object.written.bound |= is_bound;
  return kind;
}

Kind classify_literal(Object& object) {
  const NODE& node = *object.node;
  if (node.has(Mark::keyword))
    return named(object, Kind::MagicConstant, node.type == NODE_STR ? "__FILE__" : "__LINE__");
  object.value = node.u1;
  return bound(object, kind_of_literal(node), node.has(Mark::bare));
}

Kind kind_of(Object& object) {
  NODE& node = *object.node;
  switch (node.type) {
    case NODE_NEWLINE: return flagged(object, Kind::Brace, field::Brace::is_paren, true);
    case NODE_SCOPE: return Kind::BeginBlock;
    case NODE_BLOCK:
    case NODE_UNDEF: return Kind::Undef;

    case NODE_LIT:
    case NODE_MATCH:
    case NODE_STR: return classify_literal(object);
    case NODE_TRUE:
    case NODE_FALSE: return flagged(object, Kind::BooleanLiteral, 0, node.type == NODE_TRUE);
    case NODE_NIL: return Kind::NilLiteral;
    case NODE_SELF: return Kind::Self;
    case NODE_ENCODING: return named(object, Kind::MagicConstant, "__ENCODING__");

    case NODE_LVAR:
    case NODE_DVAR:
    case NODE_GVAR:
    case NODE_IVAR:
    case NODE_CVAR: return named(object, Kind::Variable, node.u1);
    case NODE_NTH_REF:
    case NODE_BACK_REF: return named(object, Kind::Variable, object.origin->text(node.range));
    case NODE_CONST: return named(object, Kind::Constant, node.u1);
    case NODE_COLON3: object.put_flag(field::Constant::is_top_level, true); [[fallthrough]];
    case NODE_COLON2: return named(object, Kind::Constant, node.u2);

    case NODE_LASGN:
    case NODE_DASGN:
    case NODE_DASGN_CURR:
    case NODE_GASGN:
    case NODE_IASGN:
    case NODE_CVASGN:
    case NODE_CVDECL:
    case NODE_CDECL: return classify_variable_assignment(object);
    case NODE_OP_ASGN_AND: return op_assign(object, names::logical_and);
    case NODE_OP_ASGN_OR: return op_assign(object, names::logical_or);
    case NODE_OP_ASGN1: return op_assign(object, node.u2);
    case NODE_OP_ASGN2:
    case NODE_QOP_ASGN2:
      if (!node.u3.node()) break;
      return op_assign(object, node.u3.node()->u2);
    case NODE_OP_CDECL: return op_assign(object, node.u3);
    case NODE_MASGN: return node.u2.empty() ? bound(object, Kind::Targets) : Kind::MultipleAssign;
    case NODE_QATTRASGN: object.put_flag(field::Call::is_safe, true); [[fallthrough]];
    case NODE_ATTRASGN: return named(object, Kind::Replacement, node.u2);

    case NODE_CALL:
    case NODE_QCALL:
    case NODE_FCALL:
    case NODE_VCALL:
    case NODE_SUPER:
    case NODE_ZSUPER:
    case NODE_YIELD:
    case NODE_ITER:
    case NODE_BLOCK_PASS: return classify_call(object);
    case NODE_MATCH2:
    case NODE_MATCH3:
    case NODE_MATCH_ASGN: return named(object, Kind::Call, names::match);
    case NODE_RETURN: return Kind::Return;
    case NODE_NEXT: return Kind::Next;
    case NODE_BREAK: return Kind::Break;
    case NODE_FORWARD_ARGS: return Kind::ForwardedArgs;
    case NODE_DEFN:
    case NODE_DEFS: return named(object, Kind::MethodDef, node.u2);
    case NODE_LAMBDA: return Kind::Lambda;

    case NODE_IF: return bound(object, Kind::If, node.has(Mark::elsif));
    case NODE_FOR: return Kind::For;
    case NODE_WHILE:
    case NODE_UNTIL: return classify_loop(object);
    case NODE_REDO: return Kind::Redo;
    case NODE_RETRY: return Kind::Retry;
    case NODE_AND: return Kind::And;
    case NODE_OR: return Kind::Or;
    case NODE_NOT: return Kind::Not;
    case NODE_DEFINED: return Kind::Defined;
    case NODE_CASE: return Kind::Case;
    case NODE_WHEN: return bound(object, Kind::Case, !object.origin->has_at(node.range.begin, "case"));
    case NODE_BEGIN: return Kind::Begin;
    case NODE_RESCUE: return node.has(Mark::modifier) ? Kind::RescueModifier : bound(object, Kind::Begin);
    case NODE_ENSURE: return bound(object, Kind::Begin);

    case NODE_CASE3: return Kind::CaseMatch;
    case NODE_MATCH_REQUIRED: return flagged(object, Kind::Match, field::Match::is_required, true);
    case NODE_MATCH_PREDICATE: return Kind::Match;
    case NODE_ARYPTN:
    case NODE_FNDPTN: return bound(object, Kind::ArrayPattern, node.has(Mark::bare));
    case NODE_HSHPTN: return bound(object, Kind::HashPattern, node.has(Mark::bare));
    case NODE_ALTPTN: return Kind::Alternative;
    case NODE_ASPTN: return Kind::Capture;
    case NODE_PIN: return Kind::Pin;

    case NODE_ARRAY:
    case NODE_ZARRAY:
    case NODE_SPLAT:
    case NODE_ARGSCAT:
    case NODE_ARGSPUSH: return bound(object, Kind::ArrayExpr, node.has(Mark::bare));
    case NODE_HASH: return Kind::HashExpr;
    case NODE_KWARGS: return flagged(object, Kind::HashExpr, field::HashExpr::is_keywords, true);
    case NODE_DOT2:
    case NODE_FLIP2: return Kind::RangeExpr;
    case NODE_DOT3:
    case NODE_FLIP3: return flagged(object, Kind::RangeExpr, field::RangeExpr::is_exclusive, true);

    case NODE_EVSTR: return bound(object, Kind::Interpolation, node.has(Mark::bare));
    case NODE_DSTR: return Kind::InterpolatedString;
    case NODE_DSYM: return Kind::InterpolatedSymbol;
    case NODE_XSTR:
    case NODE_DXSTR: return Kind::ShellCommand;
    case NODE_DREGX:
    case NODE_DREGX_ONCE:
      return named(object, Kind::InterpolatedRegexp,
                   ruby_literals::regexp_letters(static_cast<std::uint8_t>(node.u2.raw())) +
                       (node.type == NODE_DREGX_ONCE ? "o" : ""));

    case NODE_CLASS: return Kind::ClassDef;
    case NODE_MODULE: return Kind::ModuleDef;
    case NODE_SCLASS: return Kind::SingletonClassDef;
    case NODE_ALIAS:
    case NODE_VALIAS: return Kind::Alias;
    default: break;
  }
  throw std::invalid_argument("a `" + std::string(name_of(node.type)) +
                              "` node is no code object of its own");
}

}  // namespace

void classify(Object& object) {
  object.marks = object.node->marks;
  object.written.bound = object.has(Mark::synthetic) || object.has(Mark::label);
  object.kind = object.written.kind = kind_of(object);
}

}  // namespace rubynode::internal::code
