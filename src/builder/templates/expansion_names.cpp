// Names, assignments, parameters and the scopes that they are in.

#include <utility>

#include "builder/names.hpp"
#include "builder/templates/expansion.hpp"

namespace rubynode::internal {
namespace {

// `a.b`, `a[k]` or `A::B`.
bool is_assignable_member(const NODE* node) {
  if (is_any<NODE_COLON2, NODE_COLON3>(node)) return true;
  if (!is_any<NODE_CALL, NODE_QCALL>(node)) return false;
  const Symbol name = Call(node).name();
  return name == names::index || (!Call(node).has_arguments() &&
                                  (is_local_name(name) || name->encoding.starts_with_capital(name->text)));
}

}  // namespace

Word Expansion::name(Symbol model) {
  if (const auto value = RuleTemplate::value_named(model); value && user_.name_of(*value))
    return {user_.name_of(*value), range_};
  return build_.name(RuleTemplate::filled(model->text,
                                          [this](std::size_t value) {
                                            const Symbol part = user_.name_of(value);
                                            if (!part) misfit(value, "a name");
                                            return std::string(part ? part->text : "_");
                                          }),
                     range_);
}

Word Expansion::local_name(Symbol model) {
  if (RuleTemplate::has_placeholder(model->text)) return name(model);
  Symbol& fresh = fresh_names_[model];
  if (!fresh) fresh = build_.fresh_name(model->text, range_).name;
  return {fresh, range_};
}

// What the word means by itself.
NODE* Expansion::variable(Word word) {
  const std::string_view text = word.name->text;
  if (is_local_name(word.name)) return own(build_.identifier(word));
  if (text.starts_with('@')) return make(text.starts_with("@@") ? NODE_CVAR : NODE_IVAR, word.name);
  if (text.starts_with('$')) return make(NODE_GVAR, word.name);
  const bool is_constant =
      word.name->encoding.starts_with_capital(text) && text.find_first_of("?!") == text.npos;
  return is_constant ? make(NODE_CONST, word.name) : own(build_.fcall(word));
}

NODE* Expansion::assignment(const NODE& model) {
  const Assignment parts(model);
  if (model.type == NODE_OP_ASGN1) {
    // This `argscat` is no list, but holds the value and the index.
    NODE* const receiver = expand(model.u1.node());
    NODE* const index = expand(model.u3.node()->u2.node());
    return make(model.type, receiver, slot(model.u2), make(NODE_ARGSCAT, expand(parts.value()), index));
  }
  if (!parts.target().is_local()) {
    NODE* const node = copy(model);
    if (is_any<NODE_CVASGN, NODE_CVDECL>(node))
      node->type = build_.scopes_.owner().kind == Scopes::Kind::method ? NODE_CVASGN : NODE_CVDECL;
    return node;
  }

  const Symbol model_name = parts.target().name();
  const Symbol op = parts.operator_name();
  const auto value = RuleTemplate::value_named(model_name);
  NODE* node = value ? target(*value, op != nullptr) : variable_target(local_name(model_name));
  const Symbol assigned = value && is_local_write(node) ? node->u1.symbol() : nullptr;
  if (NODE* const operand = expand(parts.value()); operand && op) {
    node = own(build_.op_assign(node, {op, range_}, operand, range_));
    if (node->has(Mark::op_assign)) own(node->u2.node());
  } else if (operand) {
    node = own(node->type == NODE_MASGN ? build_.spread(node, operand, range_)
                                        : build_.assign(node, operand, range_));
  }
  if (assigned) user_.note_assigned(assigned);
  return model.has(Mark::captured) ? Builder::marked(node, Mark::captured) : node;
}

// `a.b += 1` is made from the read of `a.b`, and `a.b = 1` from its target.
NODE* Expansion::target(std::size_t value, bool is_read_too) {
  const NODE* const given = user_[value].node;
  if (given && is_in_pattern_) return user_.settle(user_.take(value).list);
  if (const Symbol name = user_.name_of(value); name && !is(given, NODE_LIT))
    return variable_target({name, range_});
  const bool is_target = is_any<NODE_ATTRASGN, NODE_QATTRASGN, NODE_CDECL, NODE_MASGN>(given);
  if (is_target ? is_read_too : !is_assignable_member(given))
    return misfit(value,
                  is_target ? "read as `var_lhs`, `member_lhs` or `primary`" : "something to assign to");
  NODE* const node = user_.settle(user_.take(value).list);
  return is_target || is_read_too ? node : build_.target(node);
}

NODE* Expansion::variable_target(Word word) {
  return own(is_local_name(word.name) ? build_.local_target(word) : build_.target(variable(word)));
}

// Scopes

NODE* Expansion::block(const NODE& model) {
  const BlockLiteral parts(model);
  build_.open_block(range_);
  NODE* const list = model.u1.empty() ? nullptr : parameters(parts.parameters(), {});
  NODE* const node = own(build_.block(list, scope_body(model, parts.body()), range_));
  node->type = model.type;
  // The Builder has taken the place of `*rest` from the length of its name.
  if (is(node->u1.node(), NODE_MASGN) && node->u1.node()->u3.node()) own(node->u1.node()->u3.node());
  if (node->u1.node() && !range_.contains(node->u1.node()->range)) own(node->u1.node());
  return Builder::marked(node, model.marks);
}

NODE* Expansion::method(const NODE& model) {
  NODE* const receiver = expand(model.u1.node());
  const Word method_name = name(model.u2.symbol());
  NODE* const head = receiver ? build_.open_singleton_method(receiver, Dot::period, method_name, range_)
                              : build_.open_method(method_name, range_);
  const MethodScope scope(model.u3.node());
  NODE* const list = parameters(scope.parameters(), model.marks);
  return own(build_.method(head, list, scope_body(*model.u3.node(), scope.body()), range_));
}

NODE* Expansion::class_body(const NODE& model) {
  const NODE* const path = model.u1.node();
  const auto value =
      is(path, NODE_COLON2) && path->u1.empty() ? RuleTemplate::value_named(path->u2.symbol()) : std::nullopt;
  NODE* const subject = value && !user_.name_of(*value) ? expression(*value) : expand(path);
  NODE* const superclass = expand(model.u3.node());
  model.type == NODE_SCLASS ? build_.open_singleton_class(range_) : build_.open_class(range_);
  NODE* const statements = scope_body(*model.u2.node(), model.u2.node()->u3.node());
  return make(model.type, subject, build_.close_scope(statements, range_.end, range_), superclass);
}

// The scope is open, and has its parameters.
NODE* Expansion::scope_body(const NODE& scope, const NODE* model) {
  const RuleTemplate::Scope& inside = template_.scope_of(scope);
  const bool was_in_loop = std::exchange(user_.is_in_loop, false);
  const bool was_in_pattern = std::exchange(is_in_pattern_, false);
  user_.enter(inside);
  declare_own_locals(inside);
  for (NODE* const parameter : std::exchange(user_parameters_, {})) user_.settle(parameter->u2.node());
  NODE* const statements = body(model, true);
  user_.leave(inside);
  is_in_pattern_ = was_in_pattern;
  user_.is_in_loop = was_in_loop;
  return statements;
}

// All at once, because a tree's order is not always that of its text.
void Expansion::declare_own_locals(const RuleTemplate::Scope& scope) {
  for (const Symbol model : scope.locals) {
    const Symbol fresh = local_name(model).name;
    const auto found = build_.scopes_.find(fresh);
    if (!found || found->depth != build_.scopes_.depth()) build_.scopes_.declare_at(fresh, range_.begin);
  }
}

// Parameters

NODE* Expansion::parameters(const Parameters& models, Marks marks) {
  List list = {};
  List block_locals = {};
  models.each([&](const Parameter& model) {
    using Kind = Parameter::Kind;
    List& receiver = model.kind == Kind::block_local ? block_locals : list;
    const auto value = RuleTemplate::value_named(model.name);
    const bool is_plain =
        model.kind == Kind::block_local || (model.kind == Kind::positional && !model.default_value);
    if (value && !user_.name_of(*value) && (is_plain || model.kind == Kind::rest))
      return add_user_parameters(*value, receiver, block_locals);
    receiver = build_.add(receiver, parameter(model), range_);
  });
  if (models.has_trailing_comma()) list = build_.add(list, make(NODE_EXCESS_COMMA));
  return own(build_.parameters(list, block_locals, marks, range_));
}

NODE* Expansion::parameter(const Parameter& model) {
  using Kind = Parameter::Kind;
  if (model.kind == Kind::destructured) {
    List head = {};
    List post = {};
    NODE* rest = nullptr;
    Parameters::of(model.node).each([&](const Parameter& part) {
      NODE* const made = part.kind == Kind::destructured ? parameter(part)
                         : part.name ? declared(make(NODE_LASGN, local_name(part.name).name))
                                     : nullptr;
      if (part.kind == Kind::rest) return void(rest = make(NODE_SPLAT, made));
      (rest ? post : head) = build_.add(rest ? post : head, made);
    });
    return own(build_.enclosed(build_.targets(head, rest, post, range_), range_));
  }
  const NodeType type = model.kind == Kind::rest ? NODE_REST_ARG : model.node ? model.node->type : NODE_LASGN;
  NODE* const node = declared(make(type, model.name ? local_name(model.name).name : nullptr));
  node->u2 = build_.value(expand(model.default_value));
  return node;
}

void Expansion::add_user_parameters(std::size_t value, List& list, List& block_locals) {
  NODE* const given = user_.take(value).list;
  for (NODE* const leaf : leaves_of_parameters(given)) {
    if (!is_local_write(leaf) && !is_any<NODE_REST_ARG, NODE_KW_ARG, NODE_KW_REST_ARG, NODE_NO_KW_ARG,
                                         NODE_BLOCK_ARG, NODE_FORWARD_ARGS, NODE_EXCESS_COMMA>(leaf))
      return void(misfit(value, "made of the names of locals"));
    user_parameters_.push_back(declared(leaf));
  }
  if (is(given, NODE_MASGN)) given->marks |= Mark::parens;
  if (given && !is_any<NODE_PARAMS, NODE_ARRAY>(given)) return void(list = build_.add(list, given, range_));
  const bool has_locals = is(given, NODE_PARAMS);
  for (NODE* const item : Items(has_locals ? given->u1.node() : given)) list = build_.add(list, item, range_);
  for (NODE* const item : Items(has_locals ? given->u2.node() : nullptr))
    block_locals = build_.add(block_locals, item, range_);
}

// Makes the node a parameter of the open scope. It keeps its default.
NODE* Expansion::declared(NODE* parameter) {
  if (is_any<NODE_NO_KW_ARG, NODE_EXCESS_COMMA>(parameter)) return parameter;
  const Word word = {parameter->u1.symbol(), parameter->range};
  if (word.name && !is_local_write(parameter)) build_.check_local_name(word);
  const NODE& made =
      *(!word.name                  ? build_.anonymous_parameter(parameter->type, word.range)
        : is_local_write(parameter) ? build_.parameter(word)
                                    : build_.named_parameter(parameter->type, word, word.range));
  *parameter = {made.type, parameter->marks, word.range, made.u1, parameter->u2, made.u3};
  return parameter;
}

}  // namespace rubynode::internal
