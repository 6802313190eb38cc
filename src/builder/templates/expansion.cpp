// Expressions and bodies.

#include "builder/templates/expansion.hpp"

#include <utility>

namespace rubynode::internal {
namespace {

// A body with a `rescue` or `ensure` clause.
bool has_body_clauses(const NODE* body) {
  return is(body, NODE_ENSURE) || (is(body, NODE_RESCUE) && !body->has(Mark::modifier));
}

bool awaits_call(const NODE* node) { return is_any<NODE_ITER, NODE_BLOCK_PASS>(node) && node->u3.empty(); }

// `a.b`, `a[k]`, `A::B` or `a, b`, read as what is assigned. `text` is its source.
bool awaits_value(const NODE& node, std::string_view text) {
  if (is_any<NODE_CDECL, NODE_MASGN>(&node)) return node.u2.empty();
  if (!is_any<NODE_ATTRASGN, NODE_QATTRASGN>(&node) || node.has(Mark::extension)) return false;
  // Only their ranges tell the target `a[k]` from the assignment `a[] = k`.
  return !node.u3.node() || (text.ends_with(']') && Assignment(&node).value()->range.end < node.range.end);
}

}  // namespace

NODE* Expansion::result() {
  declare_own_locals(template_.top());
  const NODE* const root = template_.root();
  if (root->type == NODE_BLOCK) return own(build_.parentheses(body(root), range_));
  const NODE* const only = unwrap_statement(const_cast<NODE*>(root));
  return own(template_.is_block() ? block(*only) : expand(only));
}

NODE* Expansion::expand(const NODE* model) {
  if (!model) return nullptr;
  if (const auto value = RuleTemplate::value_read_by(model)) return expression(*value);
  if (Assignment::matches(model) && !Assignment(model).holds_only_names()) return assignment(*model);
  switch (model->type) {
    case NODE_NEWLINE:
      return model->has(Mark::parens) ? own(build_.parentheses(body(model->u3.node()), range_)) : body(model);
    case NODE_BLOCK: return body(model);
    case NODE_BEGIN: return make(NODE_BEGIN, {}, body(model->u2.node(), true));
    case NODE_LIT: return model->has(Mark::keyword) ? own(build_.current_line(range_)) : copy(*model);
    case NODE_LVAR:
    case NODE_DVAR: return Builder::marked(variable(local_name(model->u1.symbol())), model->marks);
    case NODE_CALL:
    case NODE_QCALL:
    case NODE_FCALL:
    case NODE_SUPER: return call(*model);
    case NODE_BLOCK_PASS: return block_argument(*model);
    case NODE_ITER: {
      if (!is_block_scope(model)) return copy(*model);
      NODE* const callee = expand(model->u3.node());
      return with_block(callee, block(*model));
    }
    case NODE_LAMBDA: return block(*model);
    case NODE_ARRAY: return cells(*model);
    case NODE_SPLAT:
    case NODE_ARGSCAT:
    case NODE_ARGSPUSH: return array(*model);
    case NODE_DEFN:
    case NODE_DEFS: return method(*model);
    case NODE_CLASS:
    case NODE_MODULE:
    case NODE_SCLASS: return class_body(*model);
    default: return control(*model);
  }
}

// What the parser's rules for these do beyond making the node.
NODE* Expansion::control(const NODE& model) {
  if (is_any<NODE_IN, NODE_MATCH_REQUIRED, NODE_MATCH_PREDICATE>(&model)) {
    const bool is_clause = model.type == NODE_IN;
    NODE* const first = is_clause ? pattern(model.u1.node()) : expand(model.u1.node());
    NODE* const second = is_clause ? expand(model.u2.node()) : pattern(model.u2.node());
    return make(model.type, first, second, expand(model.u3.node()));
  }
  if (model.type == NODE_YIELD && model.u3.raw() != 0)
    return own(build_.yield(arguments(model.u1.node()), model.marks, range_));

  const bool is_loop = is_any<NODE_WHILE, NODE_UNTIL, NODE_FOR>(&model);
  const bool was_in_loop = std::exchange(user_.is_in_loop, user_.is_in_loop || is_loop);
  NODE* const node = copy(model);
  user_.is_in_loop = was_in_loop;

  if (is_any<NODE_IF, NODE_WHILE, NODE_UNTIL, NODE_GUARD>(node)) build_.condition(node->u1.node());
  if (node->type == NODE_NOT) build_.condition(node->u2.node());
  if (is_any<NODE_FLIP2, NODE_FLIP3>(node))
    node->u3 = Slot::of_integer(LocalTable::kFirstIndex + build_.scopes_.reserve(nullptr));
  if (is_loop) build_.jumps_.loop_ends(range_.begin);
  if (node->type == NODE_RESBODY) build_.jumps_.rescue_clause_ends(range_.begin);
  if (node->type == NODE_DEFINED) build_.jumps_.forget_all(range_.begin);
  if (is_any<NODE_BREAK, NODE_NEXT, NODE_REDO, NODE_RETRY>(node) ||
      (node->type == NODE_YIELD && build_.scopes_.owner().kind != Scopes::Kind::method))
    build_.jumps_.add(*node);
  return node;
}

NODE* Expansion::pattern(const NODE* model) {
  const bool was_in_pattern = std::exchange(is_in_pattern_, true);
  NODE* const node = expand(model);
  is_in_pattern_ = was_in_pattern;
  return node;
}

NODE* Expansion::copy(const NODE& model) {
  NODE* const node = Builder::marked(make(model.type), model.marks);
  node->marks -= Mark::heredoc;
  // A loop's collection is evaluated before its variables are set.
  if (model.type == NODE_FOR) node->u3 = slot(model.u3);
  node->u1 = slot(model.u1);
  node->u2 = slot(model.u2);
  if (model.type != NODE_FOR) node->u3 = slot(model.u3);
  return node;
}

// A template's literals live as long as the program, so a tree can point at them.
Slot Expansion::slot(Slot model) {
  if (model.node()) return expand(model.node());
  if (model.symbol()) return name(model.symbol()).name;
  if (!model.literal() || !RuleTemplate::has_placeholder(model.literal()->text)) return model;

  Literal literal = *model.literal();
  literal.encoding = build_.document_.source.encoding();
  literal.text = build_.document_.arena.copy(RuleTemplate::filled(literal.text, [this](std::size_t value) {
    const NODE* const node = user_[value].node;
    const Symbol word = user_[value].word.name;
    return std::string(node ? build_.written(node->range) : word ? word->text : "");
  }));
  return build_.document_.arena.make<Literal>(literal);
}

NODE* Expansion::body(const NODE* model, bool may_have_clauses) {
  std::vector<NODE*> statements;
  for (NODE* const statement : Statements(const_cast<NODE*>(model))) {
    const NODE* const inner = unwrap_statement(statement);
    if (const auto value = RuleTemplate::value_read_by(inner)) {
      add_statements(statements, *value, may_have_clauses && model->type != NODE_BLOCK);
    } else {
      statements.push_back(inner == statement ? expand(inner) : make(NODE_NEWLINE, {}, {}, expand(inner)));
    }
  }
  if (statements.size() == 1) return statements.front();
  NODE* all = nullptr;
  for (auto statement = statements.rbegin(); statement != statements.rend(); ++statement)
    all = make(NODE_BLOCK, *statement, {}, all);
  return all;
}

void Expansion::add_statements(std::vector<NODE*>& statements, std::size_t value, bool may_have_clauses) {
  const NODE* const given = user_[value].node;
  if (!given && !user_[value].word.name) return;
  if (has_body_clauses(given) && may_have_clauses)
    return statements.push_back(user_.settle(user_.take(value).list));
  if (!is(given, NODE_BLOCK) || Undef::matches(given))
    return statements.push_back(make(NODE_NEWLINE, {}, {}, expression(value)));
  for (NODE* const statement : Statements(user_.settle(user_.take(value).list)))
    statements.push_back(statement);
}

NODE* Expansion::expression(std::size_t value) {
  const TemplateValue& given = user_[value];
  if (given.word.name) return variable(given.word);
  if (given.block || awaits_call(given.node) || is(given.node, NODE_PARAMS))
    return misfit(value, "an expression");
  if (!given.node) return make(given.is_list ? NODE_ZARRAY : NODE_NIL);
  if (Assignment::matches(given.node) && user_.name_of(value))
    return variable({user_.name_of(value), range_});
  if (awaits_value(*given.node, build_.written(given.node->range)))
    return misfit(value, "read as `var_lhs`, `member_lhs` or `primary`");

  NODE* const node = user_.settle(user_.take(value).list);
  if (given.is_list) return own(node);
  if (has_body_clauses(node)) return make(NODE_BEGIN, {}, node);
  if (node->type == NODE_BLOCK && !Undef::matches(node)) return own(build_.parentheses(node, range_));
  return node;
}

NODE* Expansion::own(NODE* node) const {
  node->range = range_;
  return Builder::marked(node, Mark::extension);
}

NODE* Expansion::make(NodeType type, Slot u1, Slot u2, Slot u3) {
  return own(build_.node(type, range_, u1, u2, u3));
}

NODE* Expansion::misfit(std::size_t value, std::string_view wanted) {
  const TemplateValue& given = user_[value];
  build_.refuse(given.node        ? given.node->range
                : given.word.name ? given.word.range
                                  : range_,
                "this must be " + std::string(wanted) + ", to be " + template_.placeholder(value) +
                    " of the rule at " + template_.place());
  return make(NODE_ERROR);
}

}  // namespace rubynode::internal
