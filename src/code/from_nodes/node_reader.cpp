// The objects of bodies, calls, collections and strings.

#include "code/from_nodes/node_reader.hpp"

#include <algorithm>

#include "code/from_nodes/classify.hpp"
#include "unparse/forms.hpp"

namespace rubynode::internal::code {

Object* NodeReader::object(NODE* node) {
  node = unwrap_statement(node);
  if (is(node, NODE_TO_ARY)) node = unwrap_statement(node->u1.node());
  if (is(node, NODE_MATCH2) && is_implicit_match(*node)) node = node->u1.node();
  if (!node) return nullptr;
  if (node->type == NODE_SVALUE) return bare_list(node->u1.node());
  Object& made = make(Kind::Node, node->range, node);
  made.expanded = false;
  classify(made);
  return &made;
}

Object& NodeReader::program() {
  const Document& document = *origin_.document();
  Object& made = make(Kind::Program, {0, length_of(origin_.text())}, document.root);
  NODE* const blocks = document.begin_blocks;
  std::vector<NODE*> all =
      statements_of(is(document.root, NODE_PRELUDE) ? document.root->u2.node() : document.root);
  for (NODE* const block : statements_of(blocks)) {
    const auto before = [block](const NODE* statement) {
      return statement->range.begin < block->range.begin;
    };
    all.insert(std::partition_point(all.begin(), all.end(), before), block);
  }
  for (NODE* const statement : all) add(made, field::Program::body, object(statement));
  return made;
}

Object* NodeReader::body(NODE* statements, bool lone) {
  Object& made = make(Kind::Brace, {0, 0}, statements);
  add_statements(made, statements);
  const Objects all = made.list(field::Brace::body);
  if (!all.empty()) made.written.range = {all.front()->written.range.begin, all.back()->written.range.end};
  made.written.lone = lone;
  made.written.bound = !all.empty() && all.front()->has(Mark::elsif);
  return &made;
}

Object* NodeReader::block(NODE* iter) {
  Object& made =
      make(Kind::Block, {origin_.next_token(iter->u3.node()->range.end, ","), iter->range.end}, iter);
  made.marks = iter->marks;
  add_block_parameters(made, iter->u1.node());
  add(made, field::Block::body, body(iter->u2.node()));
  return &made;
}

Object& NodeReader::make(Kind kind, Range range, NODE* node) {
  Object& made = Object::make(pool_, kind);
  made.origin = &origin_;
  made.node = node;
  made.written.range = range;
  return made;
}

void NodeReader::add(Object& holder, int slot, Object* child) {
  if (!child) return;
  Children& children = holder.children[static_cast<std::size_t>(slot)];
  child->parent = &holder;
  child->slot = static_cast<std::uint8_t>(slot);
  child->seat = static_cast<int>(children.items().size());
  children.insert(children.items().size(), child, pool_.arena);
}

Object* NodeReader::bound(Object* object, bool is_bound) {
  object->written.bound |= is_bound;
  return object;
}

std::vector<NODE*> NodeReader::statements_of(NODE* body) {
  if (is_blank(body)) return {};
  if (body->type != NODE_BLOCK || is_undef_list(*body)) return {body};
  std::vector<NODE*> all;
  for (NODE* const item : Items(body)) {
    if (!is_blank(item)) all.push_back(item);
  }
  return all;
}

void NodeReader::add_statements(Object& brace, NODE* body) {
  for (NODE* const statement : statements_of(body)) add(brace, field::Brace::body, object(statement));
}

Object* NodeReader::optional_body(Slot statements, bool lone) {
  return statements.node() ? body(statements.node(), lone) : nullptr;
}

Object* NodeReader::bare_list(NODE* list) {
  Object* const made = bound(object(list));
  made->marks |= Mark::bare;
  return made;
}

Object* NodeReader::prefixed(Kind kind, std::string_view sign, Object* value, std::uint32_t end) {
  const std::uint32_t begin = origin_.previous(sign, value ? value->written.range.begin : end);
  Object& made = make(kind, {begin, value ? value->written.range.end : begin + length_of(sign)});
  add(made, field::Splat::value, value);
  return &made;
}

void NodeReader::add_arguments(Object& holder, int slot, const ArgumentList& arguments, std::uint32_t after) {
  arguments.each([&](Argument argument, std::size_t) {
    Object* item = object(argument.value);
    if (argument.splat) item = prefixed(Kind::Splat, "*", item, item ? 0 : end_of_next('*', after));
    add(holder, slot, bound(item, holder.has(Mark::percent)));
    after = item->written.range.end;
  });
}

std::uint32_t NodeReader::end_of_next(char sign, std::uint32_t offset) const {
  while ((offset = origin_.next_token(offset)) < origin_.text().size() && origin_.text()[offset++] != sign) {
  }
  return offset;
}

void NodeReader::add_pairs(Object& holder, int slot, const NODE* cell) {
  for (; cell; cell = cell->u3.node()->u3.node()) {
    Object* const key = object(cell->u1.node());
    Object* const value = object(cell->u3.node()->u1.node());
    if (!key) {
      add(holder, slot, prefixed(Kind::DoubleSplat, "**", value, cell->range.begin + 2));
      continue;
    }
    Object& pair = make(Kind::Pair, {key->written.range.begin, value->written.range.end});
    if (key->has(Mark::label)) pair.marks = Mark::label;
    add(pair, field::Pair::key, key);
    add(pair, field::Pair::value, value);
    add(holder, slot, &pair);
  }
}

void NodeReader::fill_call(Object& object, NODE& node) {
  if (node.type == NODE_MATCH2 || node.type == NODE_MATCH3 || node.type == NODE_MATCH_ASGN) {
    add(object, field::Call::receiver, node.type == NODE_MATCH3 ? node.u2 : node.u1);
    return add(object, field::Call::args, node.type == NODE_MATCH3 ? node.u1 : node.u2);
  }
  const Call call(&node);
  object.command = object.kind != Kind::Replacement && looks_like_command(call);
  add(object, field::Call::receiver, Slot(call.receiver()));
  // A method may be named `*`.
  std::uint32_t after = node.range.begin;
  if (call.receiver()) after = origin_.next_token(call.receiver()->range.end, "&.:") + 1;
  add_arguments(object, field::Call::args, call.arguments(), after);
  if (call.block()) add(object, field::Call::block, block(call.block()));
  if (call.block_pass()) {
    add(object, field::Call::block,
        prefixed(Kind::BlockPass, "&", this->object(call.block_pass()->u2.node()),
                 call.block_pass()->range.end));
  }
}

void NodeReader::fill_jump(Object& object, NODE& node) {
  NODE* const value = node.u1.node();
  object.command = true;
  if (is(value, NODE_SVALUE) || (is_list(value) && value->has(Mark::bare))) {
    return add_arguments(object, field::Return::args, ArgumentList(is_list(value) ? value : value->u1.node()),
                         node.range.begin);
  }
  add(object, field::Return::args, node.u1);
}

void NodeReader::fill_interpolated(Object& object, NODE& node) {
  const auto add_text = [&](const NODE& holder) {
    if (holder.u1.literal()->text.empty()) return;
    Object& text = make(Kind::StringLiteral, {0, 0});
    text.value = holder.u1;
    add(object, field::Interpolated::parts, bound(&text));
  };
  add_text(node);
  for (NODE* const part : Items(node.u3.node()))
    part->type == NODE_STR ? add_text(*part) : add(object, field::Interpolated::parts, Slot(part));
}

void NodeReader::fill_alias(Object& object, const NODE& node) {
  std::uint32_t after = node.range.begin + length_of("alias");
  for (const int slot : {field::Alias::new_name, field::Alias::old_name}) {
    const Slot name = slot == field::Alias::new_name ? node.u1 : node.u2;
    if (name.node()) {
      add(object, slot, name);
      continue;
    }
    const std::uint32_t begin = origin_.next_token(after);
    after = begin + length_of(name.symbol()->text);
    Object& variable = make(Kind::Variable, {begin, after});
    variable.name = name.symbol();
    add(object, slot, &variable);
  }
}

void NodeReader::fill_undef(Object& object, const NODE& node) {
  if (node.type == NODE_UNDEF) return add(object, field::Undef::names, node.u2);
  for (const NODE* const one : Items(&node)) add(object, field::Undef::names, one->u2);
}

void NodeReader::fill(Object& object) {
  NODE& node = *object.node;
  const auto scope_body = [this](Slot scope) { return body(scope.node()->u3.node()); };
  switch (object.kind) {
    case Kind::Brace: return add_statements(object, node.u3.node());
    case Kind::Parameter: return fill_parameter(object, node);
    case Kind::Constant: return add(object, field::Constant::scope, node.u1);
    case Kind::Assign:
    case Kind::OpAssign:
      add(object, field::Assign::write, operand_of(node));
      return add(object, field::Assign::read, Slot(assigned_value(node)));
    case Kind::MultipleAssign:
      add(object, field::MultipleAssign::write, targets(&node, true));
      return add(object, field::MultipleAssign::read,
                 is_list(node.u2.node()) ? bare_list(node.u2.node()) : this->object(node.u2.node()));
    case Kind::Targets: return fill_targets(object, node);
    case Kind::Call:
    case Kind::Replacement:
    case Kind::Internal:
    case Kind::Super:
    case Kind::Yield: return fill_call(object, node);
    case Kind::Return:
    case Kind::Next:
    case Kind::Break: return fill_jump(object, node);
    case Kind::MethodDef: return fill_method(object, node);
    case Kind::Lambda:
      add_block_parameters(object, node.u1.node());
      return add(object, field::Lambda::body, body(node.u2.node()));

    case Kind::If: return fill_if(object, node);
    case Kind::For:
      add(object, field::For::ivar, target(node.u1.node()));
      add(object, field::For::iter, node.u3);
      return add(object, field::For::body, body(node.u2.node()));
    case Kind::While: return fill_while(object, node);
    case Kind::Not: return add(object, field::Not::value, node.u2);
    case Kind::Case: return fill_case(object, node);
    case Kind::CaseMatch: return fill_case_match(object, node);
    case Kind::Begin: return fill_begin(object, &node);
    case Kind::RescueModifier:
      add(object, field::RescueModifier::value, node.u1);
      return add(object, field::RescueModifier::fallback, node.u2.node()->u2);

    case Kind::And:
    case Kind::Or: return fill_logical(object, node);

    // Their slots are those of their NODEs.
    case Kind::Match:
    case Kind::Alternative:
    case Kind::Capture:
    case Kind::RangeExpr: add(object, 1, node.u2); [[fallthrough]];
    case Kind::Defined:
    case Kind::Pin: return add(object, 0, node.u1);

    case Kind::ArrayPattern: return fill_array_pattern(object, node);
    case Kind::HashPattern:
      add(object, field::HashPattern::constant, node.u1);
      return add_pairs(object, field::HashPattern::items, node.u2.node());
    case Kind::ArrayExpr:
      return add_arguments(object, field::ArrayExpr::items, ArgumentList(&node), node.range.begin);
    case Kind::HashExpr: return add_pairs(object, field::HashExpr::items, node.u1.node());
    case Kind::Interpolation: return add(object, field::Interpolation::body, body(node.u2.node()));
    case Kind::InterpolatedString:
    case Kind::InterpolatedSymbol:
    case Kind::InterpolatedRegexp:
    case Kind::ShellCommand: return fill_interpolated(object, node);

    case Kind::ClassDef: add(object, field::ClassDef::superclass, node.u3); [[fallthrough]];
    case Kind::ModuleDef:
    case Kind::SingletonClassDef:
      add(object, field::ClassDef::path, node.u1);
      return add(object, field::ClassDef::body, scope_body(node.u2));
    case Kind::Alias: return fill_alias(object, node);
    case Kind::Undef: return fill_undef(object, node);
    case Kind::BeginBlock: return add(object, field::BeginBlock::body, scope_body(&node));
    case Kind::EndBlock: return add(object, field::EndBlock::body, body(node.u2.node()));
    default: return;
  }
}

}  // namespace rubynode::internal::code
