#pragma once

#include <iterator>

#include "tree/views/lists.hpp"

// A body is null, one statement, or a `block` of statements. Most statements have a `newline` wrapper.
namespace rubynode::internal {

// The node inside any `newline` wrappers that are not parentheses.
inline NODE* unwrap_statement(NODE* node) {
  while (is(node, NODE_NEWLINE) && !node->has(Mark::parens)) node = node->u3.node();
  return node;
}

// No body at all, or the `nil` that stands for none.
inline bool is_blank(const NODE* body) {
  return !body || (body->type == NODE_NIL && body->has(Mark::synthetic));
}

// The first statement of a body, blank or not, in its wrapper.
inline NODE* first_statement(NODE* body) { return is(body, NODE_BLOCK) ? body->u1.node() : body; }

// The body that is left without that statement.
inline NODE* after_first_statement(const NODE* body) {
  return is(body, NODE_BLOCK) ? body->u3.node() : nullptr;
}

// The only statement of a body, without its wrapper. Null if there are none or several.
inline NODE* sole_statement(NODE* body) {
  if (after_first_statement(body)) return nullptr;
  body = unwrap_statement(first_statement(body));
  return is_blank(body) ? nullptr : body;
}

// What gives a body its value: its last statement, inside any wrappers and parentheses.
inline NODE* last_statement(NODE* body) {
  for (body = unwrap(body); is(body, NODE_BLOCK);) body = unwrap(Items(body).back());
  return body;
}

// The statements of a body that are not blank, in their wrappers. `undef a, b` is a `block` too: to keep it
// whole where it has no wrapper, ask `Undef::matches` first.
class Statements {
 public:
  explicit Statements(NODE* body) : rest_(body) { ++*this; }

  [[nodiscard]] bool empty() const { return current_ == nullptr; }

  [[nodiscard]] Statements begin() const { return *this; }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }
  NODE* operator*() const { return current_; }
  Statements& operator++() {
    for (current_ = nullptr; rest_ && !current_; rest_ = after_first_statement(rest_)) {
      if (!is_blank(first_statement(rest_))) current_ = first_statement(rest_);
    }
    return *this;
  }
  bool operator==(std::default_sentinel_t /*end*/) const { return empty(); }

 private:
  NODE* rest_;
  NODE* current_ = nullptr;
};

// `(a; b)`: a `newline` that is left after `unwrap_statement`.
class Parentheses : public View<NODE_NEWLINE> {
 public:
  using View::View;

  [[nodiscard]] NODE* body() const { return node_->u3.node(); }
};

// `BEGIN { a }`, which is a `scope` among `ProgramParts::begin_blocks`.
class BeginBlock : public View<NODE_SCOPE> {
 public:
  using View::View;

  [[nodiscard]] NODE* body() const { return node_->u3.node(); }
};

// A program's BEGIN blocks are either in a `prelude` at its root or beside the tree, in its Document.
struct ProgramParts {
  ProgramParts(NODE* root, NODE* blocks_beside)
      : begin_blocks(is(root, NODE_PRELUDE) ? root->u1.node() : blocks_beside),
        body(is(root, NODE_PRELUDE) ? root->u2.node() : root) {}

  // A body whose statements are `scope` nodes.
  NODE* begin_blocks;
  NODE* body;
};

}  // namespace rubynode::internal
