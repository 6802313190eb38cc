#include "builder/builder.hpp"

namespace rubynode::internal {

Slot Builder::close_block(NODE* params, Range range) {
  const Scopes::Scope scope = scopes_.current();
  scopes_.close();
  jumps_.loop_ends(range.begin);
  if (params) return block_parameters(params);
  const Range nowhere = {range.begin, range.begin};
  if (scope.uses_it) return node(NODE_ITPARAM, nowhere);
  if (scope.highest_numbered == 0) return {};
  return node(NODE_NUMPARAMS, nowhere, {}, {}, Slot::of_integer(scope.highest_numbered));
}

NODE* Builder::block(NODE* params, NODE* body, Range range) {
  return node(NODE_ITER, range, close_block(params, range), body);
}

NODE* Builder::delimited(NODE* block, Marks marks, Range range) {
  block->range = range;
  return marked(block, marks);
}

NODE* Builder::with_block(NODE* call, NODE* block) {
  switch (call->type) {
    case NODE_YIELD:
    case NODE_RETURN:
    case NODE_BREAK:
    case NODE_NEXT: error(Error::block_not_allowed, block->range, name_of(call->type)); break;
    case NODE_BLOCK_PASS:
    case NODE_ITER: error(Error::two_blocks, block->range); break;
    default:
      if (is(last_argument(call->u3.node()), NODE_FORWARD_ARGS)) error(Error::two_blocks, block->range);
  }
  if (block->has(Mark::keyword)) last_do_block_ = block->range.begin;
  block->u3 = call;
  block->range.begin = call->range.begin;
  return block;
}

NODE* Builder::lambda_body(NODE* body, Marks marks, Range range) {
  return marked(node(NODE_LAMBDA, range, {}, body), marks);
}

NODE* Builder::do_lambda_body(NODE* body, bool in_loop_condition, Range range) {
  if (in_loop_condition) require(Feature::lambda_in_loop_condition, range);
  return lambda_body(body, Mark::keyword, range);
}

NODE* Builder::lambda(NODE* params, NODE* lambda, Range range) {
  if (params) lambda->marks |= std::exchange(params->marks, {});
  lambda->u1 = close_block(params, range);
  lambda->range = range;
  return lambda;
}

}  // namespace rubynode::internal
