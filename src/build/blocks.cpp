#include "build/builder.hpp"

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
  // In `return foo 1 do ... end`, the block is that of `foo`.
  NODE* const outermost = call;
  Slot* holder = nullptr;
  while ((call->type == NODE_RETURN || call->type == NODE_BREAK || call->type == NODE_NEXT) &&
         call->u1.node()) {
    call->range.end = block->range.end;
    holder = &call->u1;
    call = holder->node();
  }

  if (call->type == NODE_YIELD) {
    error(Error::block_not_allowed, block->range, "yield");
  } else if (call->type == NODE_BLOCK_PASS || call->type == NODE_ITER ||
             is(last_argument(call->u3.node()), NODE_FORWARD_ARGS)) {
    error(Error::two_blocks, block->range);
  }
  block->u3 = call;
  block->range.begin = call->range.begin;
  if (!holder) return block;
  *holder = block;
  return outermost;
}

NODE* Builder::lambda_body(NODE* body, Marks marks, Range range) {
  return marked(node(NODE_LAMBDA, range, {}, body), marks);
}

NODE* Builder::lambda(NODE* params, NODE* lambda, Range range) {
  if (params) lambda->marks |= std::exchange(params->marks, {});
  lambda->u1 = close_block(params, range);
  lambda->range = range;
  return lambda;
}

}  // namespace rubynode::internal
