// The objects of what is set: targets and parameters.

#include "code/from_nodes/node_reader.hpp"
#include "tree/walk.hpp"
#include "unparse/forms.hpp"

namespace rubynode::internal::code {

Object* NodeReader::member(NODE* node, std::string_view name, Encoding encoding, const ArgumentList& keys) {
  Object& made = make(Kind::Call, node->range, node);
  made.put_name(name, encoding);
  made.put_flag(field::Call::is_safe, node->type == NODE_QATTRASGN || node->type == NODE_QOP_ASGN2);
  if (node->has(Mark::colons)) made.marks = Mark::colons;
  add(made, field::Call::receiver, node->u1);
  std::uint32_t end = made.child(field::Call::receiver)->written.range.end;
  add_arguments(made, field::Call::args, keys, end);
  if (!keys.empty()) end = made.list(field::Call::args).back()->written.range.end;
  made.written.range.end =
      name == "[]" ? end_of_next(']', end) : origin_.next_token(end, "&.:") + length_of(name);
  return &made;
}

Object* NodeReader::target(NODE* node, bool has_value) {
  node = unwrap(node);
  if (node->type == NODE_MASGN) return targets(node, false);
  if (node->type == NODE_ATTRASGN || node->type == NODE_QATTRASGN) {
    const Symbol setter = node->u2.symbol();
    const ArgumentList arguments(node->u3.node());
    return member(node, setter->text.substr(0, setter->text.size() - 1), setter->encoding,
                  has_value ? arguments.without_last() : arguments);
  }
  const Symbol name = node->u1.symbol();
  if (!name) return object(node->u3.node());
  const Range range = {node->range.begin, node->range.begin + length_of(name->text)};
  Object& made = make(node->type == NODE_CDECL ? Kind::Constant : Kind::Variable, range, node);
  made.name = name;
  return &made;
}

Object* NodeReader::targets(NODE* masgn, bool before_value) {
  Object& made = make(Kind::Targets, masgn->range, masgn);
  made.marks = masgn->marks;
  made.written.bound = true;
  made.expanded = false;
  if (!before_value) return &made;
  made.expanded = true;
  fill(made);
  const std::uint32_t last = made.list(field::Targets::items).back()->written.range.end;
  const std::string_view text = origin_.text({last, origin_.next_token(last, ",)")});
  made.written.range.end = last + static_cast<std::uint32_t>(text.find_last_of(",)") + 1);
  return &made;
}

Object* NodeReader::parameter(ParameterKind kind, Symbol name, Range range, NODE* node) {
  Object& made = make(Kind::Parameter, range, node);
  made.flags = static_cast<std::uint8_t>(kind);
  made.name = name;
  return &made;
}

Object* NodeReader::parameter(NODE* node) {
  ParameterKind kind = ParameterKind::required;
  switch (node->type) {
    case NODE_MASGN: kind = ParameterKind::destructured; break;
    case NODE_REST_ARG: kind = ParameterKind::rest; break;
    case NODE_KW_ARG: kind = ParameterKind::keyword; break;
    case NODE_KW_REST_ARG: kind = ParameterKind::keyword_rest; break;
    case NODE_NO_KW_ARG: kind = ParameterKind::no_keywords; break;
    case NODE_BLOCK_ARG: kind = ParameterKind::block; break;
    case NODE_FORWARD_ARGS: kind = ParameterKind::forwarding; break;
    default: break;
  }
  Object* const made = parameter(kind, node->u1.symbol(), node->range, node);
  made->expanded = false;
  return made;
}

Object* NodeReader::rest_parameter(Symbol name, std::uint32_t after) {
  const std::uint32_t star = end_of_next('*', after);
  return parameter(ParameterKind::rest, name,
                   {star - 1, name ? origin_.next_token(star) + length_of(name->text) : star});
}

void NodeReader::add_destructured(Object& holder, int slot, const NODE& masgn) {
  each_target(
      masgn, [&](NODE* item) { add(holder, slot, parameter(item)); },
      [&](const NODE* rest, std::uint32_t after) {
        add(holder, slot, rest_parameter(rest ? rest->u1.symbol() : nullptr, after));
      });
}

void NodeReader::add_parameters(Object& function, const NODE& params) {
  for (NODE* const item : Items(params.u1.node())) {
    function.excess_comma = item->type == NODE_EXCESS_COMMA;
    if (!function.excess_comma) add(function, field::Function::params, parameter(item));
  }
  for (NODE* const local : Items(params.u2.node())) {
    add(function, field::Function::params,
        bound(parameter(ParameterKind::block_local, local->u1.symbol(), local->range, local)));
  }
}

void NodeReader::add_block_parameters(Object& function, NODE* var) {
  if (!var || var->type == NODE_NUMPARAMS || var->type == NODE_ITPARAM) return;
  if (var->type == NODE_PARAMS) return add_parameters(function, *var);
  if (var->type != NODE_MASGN) return add(function, field::Function::params, parameter(var));
  add_destructured(function, field::Function::params, *var);
  function.excess_comma = origin_.text(var->range).ends_with(',');
}

void NodeReader::add_old_parameters(Object& method, const NODE& scope, const NODE& args) {
  constexpr std::int64_t kNoRest = -1;
  std::uint32_t after = args.range.begin;
  const auto append = [&](Object* one) {
    add(method, field::MethodDef::params, one);
    after = one->written.range.end;
  };
  for (const Symbol name : required_parameters(scope, args)) {
    const std::uint32_t begin = origin_.next_token(after, "(,");
    append(parameter(ParameterKind::required, name, {begin, begin + length_of(name->text)}));
  }
  for (NODE* const optional : Items(args.u1.node())) append(parameter(unwrap(optional)));
  if (args.u2.raw() != kNoRest) append(rest_parameter(internal::rest_parameter(scope, args), after));
}

void NodeReader::fill_method(Object& method, const NODE& node) {
  if (node.type == NODE_DEFS) add(method, field::MethodDef::receiver, node.u1);
  const MethodParts parts(node.u3.node());
  if (is(parts.parameters, NODE_PARAMS)) add_parameters(method, *parts.parameters);
  if (is(parts.parameters, NODE_ARGS)) add_old_parameters(method, *node.u3.node(), *parts.parameters);
  if (parts.block_parameter) add(method, field::MethodDef::params, parameter(parts.block_parameter));
  add(method, field::MethodDef::body, body(parts.body, node.has(Mark::endless)));
}

Object* NodeReader::operand_of(NODE& node) {
  switch (node.type) {
    case NODE_OP_ASGN_AND:
    case NODE_OP_ASGN_OR: return target(node.u2.node());
    case NODE_OP_CDECL: return object(node.u1.node());
    case NODE_OP_ASGN1: return member(&node, "[]", Encoding::kAscii, ArgumentList(node.u3.node()->u2.node()));
    case NODE_OP_ASGN2:
    case NODE_QOP_ASGN2: {
      const Symbol reader = node.u3.node()->u1.symbol();
      return member(&node, reader->text, reader->encoding, {});
    }
    default: return target(&node);
  }
}

void NodeReader::fill_parameter(Object& object, const NODE& node) {
  if (node.type == NODE_MASGN) return add_destructured(object, field::Parameter::parts, node);
  add(object, field::Parameter::default_, node.u2);
}

void NodeReader::fill_targets(Object& object, const NODE& node) {
  each_target(
      node, [&](NODE* item) { add(object, field::Targets::items, target(item)); },
      [&](NODE* rest, std::uint32_t after) {
        add(object, field::Targets::items,
            prefixed(Kind::Splat, "*", rest ? target(rest) : nullptr, end_of_next('*', after)));
      });
}

}  // namespace rubynode::internal::code
