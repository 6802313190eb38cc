#include "builder/builder.hpp"
#include "tree/walk.hpp"

namespace rubynode::internal {
namespace {

// Of `||=` and `&&=`, which call no method, the slot holds 0 and 1.
Slot operator_slot(Word op) {
  if (op.name == names::logical_or) return Slot::of_integer(0);
  return op.name == names::logical_and ? Slot::of_integer(1) : op.name;
}

std::optional<NodeType> reader_of(NodeType target) {
  switch (target) {
    case NODE_LASGN: return NODE_LVAR;
    case NODE_DASGN:
    case NODE_DASGN_CURR: return NODE_DVAR;
    case NODE_IASGN: return NODE_IVAR;
    case NODE_GASGN: return NODE_GVAR;
    case NODE_CVASGN:
    case NODE_CVDECL: return NODE_CVAR;
    case NODE_CDECL: return NODE_CONST;
    default: return std::nullopt;
  }
}

NODE* retyped(NODE* node, NodeType type) {
  node->type = type;
  return node;
}

}  // namespace

NODE* Builder::target(NODE* read) {
  switch (read->type) {
    case NODE_IVAR: return retyped(read, NODE_IASGN);
    case NODE_GVAR: return retyped(read, NODE_GASGN);
    case NODE_CVAR:
      return retyped(read, scopes_.owner().kind == Scopes::Kind::method ? NODE_CVASGN : NODE_CVDECL);
    case NODE_CONST: return retyped(read, NODE_CDECL);
    case NODE_COLON2:
    case NODE_COLON3: return node(NODE_CDECL, read->range, Slot::of_integer(0), {}, read);
    case NODE_CALL:
    case NODE_QCALL:
    case NODE_BLOCK_PASS:
      read = checked_index(read);
      read->u2 = setter_name(read->u2.symbol());
      return retyped(read, read->type == NODE_CALL ? NODE_ATTRASGN : NODE_QATTRASGN);
    case NODE_SELF: error(Error::assignment_to_self, read->range); break;
    case NODE_NTH_REF:
    case NODE_BACK_REF: error(Error::assignment_to_match_variable, read->range, written(read->range)); break;
    default: error(Error::assignment_to_keyword, read->range, written(read->range));
  }
  return node(NODE_ERROR, read->range);
}

NODE* Builder::checked_index(NODE* read) {
  if (read->type == NODE_ITER) {
    error(Error::block_in_index_assignment, read->range);
    read = read->u3.node();
  }
  const NODE* const block = read->type == NODE_BLOCK_PASS ? std::exchange(read, read->u3.node()) : nullptr;
  const NODE* const last = last_argument(read->u3.node());
  if (is(last, NODE_KWARGS) && !has(Feature::keywords_in_index_assignment))
    refuse(Feature::keywords_in_index_assignment, Error::keywords_in_index_assignment, last->range);
  if (!block) return read;
  if (!has(Feature::block_in_index_assignment))
    refuse(Feature::block_in_index_assignment, Error::block_in_index_assignment, block->range);
  // The `block_pass` has taken the range of the whole call.
  const NODE* const operand = block->u2.node();
  const auto sign = static_cast<std::uint32_t>(
      document_.source.text().rfind('&', operand ? operand->range.begin : read->range.end - 1));
  const Range range = {sign, operand ? operand->range.end : sign + 1};
  read->u3 = append(read->u3.node(), node(NODE_INDEX_BLOCK, range, {}, block->u2));
  return read;
}

Symbol Builder::setter_name(Symbol reader) {
  if (reader == names::index) return names::index_assign;
  return document_.symbols.intern(std::string(reader->text) + '=', reader->encoding);
}

// Some versions allow `A ||= 1` in a method, so this is not a check of the target itself.
void Builder::check_constant_target(const NODE* target) {
  if (is(target, NODE_CDECL) && scopes_.owner().kind == Scopes::Kind::method)
    error(Error::constant_in_method, target->range);
}

NODE* Builder::assign(NODE* target, NODE* item, Range range) {
  check_constant_target(target);
  if (target->type == NODE_ATTRASGN || target->type == NODE_QATTRASGN) {
    target->u3 = append(target->u3.node(), value(item));
  } else if (target->type != NODE_ERROR) {
    target->u2 = value(item);
  }
  target->range = range;
  return target;
}

NODE* Builder::op_assign(NODE* target, Word op, NODE* operand, Range range) {
  if (target->type == NODE_ERROR) return assign(target, operand, range);
  if (!has(Feature::constant_update_in_method)) check_constant_target(target);
  if (operand == last_rescued_by_command_)
    require(Feature::statement_after_rescue, operand->u2.node()->range);
  return reader_of(target->type) ? variable_op_assign(target, op, value(operand), range)
                                 : member_op_assign(target, op, value(operand), range);
}

NODE* Builder::step(NODE* target, Word op, Range range) {
  steps_.push_back(op.range);
  NODE* const one = synthetic(NODE_LIT, op.range, Slot::of_integer(1));
  return extension(marked(op_assign(target, op, one, range), Mark::step));
}

NODE* Builder::variable_op_assign(NODE* target, Word op, NODE* operand, Range range) {
  NODE* const read = synthetic(reader_of(target->type).value_or(NODE_LVAR), target->range, target->u1);
  read->u3 = target->u3;
  target->range = range;
  if (operator_slot(op).symbol()) {
    target->u2 = binary(read, op, operand);
    return marked(target, Mark::op_assign);
  }
  target->u2 = operand;
  if (op.name == names::logical_and) return node(NODE_OP_ASGN_AND, range, read, target);
  const bool may_be_unset = read->type == NODE_IVAR || read->type == NODE_GVAR || read->type == NODE_CVAR;
  return node(NODE_OP_ASGN_OR, range, read, target, may_be_unset ? read->u1 : Slot::of_integer(0));
}

NODE* Builder::member_op_assign(NODE* read, Word op, NODE* operand, Range range) {
  if (read->type == NODE_COLON2 || read->type == NODE_COLON3)
    return node(NODE_OP_CDECL, range, read, operand, operator_slot(op));

  read = checked_index(read);
  const Symbol reader = read->u2.symbol();
  if (reader == names::index) {
    NODE* const keys =
        read->u3.empty() ? node(NODE_ZARRAY, {read->range.end - 1, read->range.end - 1}) : read->u3.node();
    return node(NODE_OP_ASGN1, range, read->u1, operator_slot(op),
                node(NODE_ARGSCAT, keys->range + range, operand, keys));
  }
  const Range name = {read->range.end - static_cast<std::uint32_t>(reader->text.size()), op.range.end};
  NODE* const attribute = node(NODE_OP_ASGN2, name, reader, operator_slot(op), setter_name(reader));
  return marked(
      node(read->type == NODE_CALL ? NODE_OP_ASGN2 : NODE_QOP_ASGN2, range, read->u1, operand, attribute),
      read->marks);
}

NODE* Builder::assigned_values(List values) {
  NODE* const all = list(values);
  check_splats_among_values(all);
  return all;
}

void Builder::check_multiple_target(const NODE* target) {
  check_constant_target(target);
  if (is(target, NODE_QATTRASGN)) error(Error::safe_navigation_in_targets, target->range);
}

NODE* Builder::targets(List head, NODE* rest, List post, Range range) {
  for (const List& side : {head, post}) {
    for (const NODE* target : Items(side.head)) check_multiple_target(target);
  }
  Slot tail;
  if (rest) {
    check_multiple_target(rest->u1.node());
    tail = rest->u1.empty() ? Slot::of_integer(-1) : rest->u1;
    if (post.head) tail = node(NODE_POSTARG, rest->range + range, tail, list(post));
  }
  return node(NODE_MASGN, range, list(head), {}, tail);
}

// The second pair of `((a, b)) = c` takes the first element apart again.
NODE* Builder::enclosed(NODE* targets, Range range) {
  if (targets->has(Mark::parens)) targets = node(NODE_MASGN, range, list_of(targets));
  targets->range = range;
  return marked(targets, Mark::parens);
}

NODE* Builder::multi_assign(NODE* targets, NODE* values, Range range) {
  check_nested_targets(targets);
  targets->u2 = values;
  targets->range = range;
  return targets;
}

NODE* Builder::spread(NODE* targets, NODE* item, Range range) {
  return multi_assign(targets, node(NODE_TO_ARY, item->range, value(item)), range);
}

}  // namespace rubynode::internal
