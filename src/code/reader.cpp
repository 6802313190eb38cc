#include "code/reader.hpp"

#include <algorithm>
#include <stdexcept>

#include "code/classify.hpp"
#include "tree/walk.hpp"
#include "unparse/forms.hpp"

namespace rubynode::internal::code {
namespace {

std::uint32_t length_of(std::string_view text) { return static_cast<std::uint32_t>(text.size()); }

// Makes the objects of one origin. NODEs have no range for some of them, which the text then supplies.
class Reader {
 public:
  Reader(Pool& pool, const Origin& origin) : pool_(pool), origin_(origin) {}

  // Its children are read later. Null for null.
  Object* object(NODE* node) {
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

  Object& program() {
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

  Object* body(NODE* statements, bool lone = false) {
    Object& made = make(Kind::Brace, {0, 0}, statements);
    add_statements(made, statements);
    const Objects all = made.list(field::Brace::body);
    if (!all.empty()) made.written.range = {all.front()->written.range.begin, all.back()->written.range.end};
    made.written.lone = lone;
    made.written.bound = !all.empty() && all.front()->has(Mark::elsif);
    return &made;
  }

  Object* block(NODE* iter) {
    Object& made =
        make(Kind::Block, {origin_.next_token(iter->u3.node()->range.end, ","), iter->range.end}, iter);
    made.marks = iter->marks;
    add_block_parameters(made, iter->u1.node());
    add(made, field::Block::body, body(iter->u2.node()));
    return &made;
  }

  void fill(Object& object);

 private:
  Object& make(Kind kind, Range range, NODE* node = nullptr) {
    Object& made = Object::make(pool_, kind);
    made.origin = &origin_;
    made.node = node;
    made.written.range = range;
    return made;
  }

  void add(Object& holder, int slot, Object* child) {
    if (!child) return;
    Children& children = holder.children[static_cast<std::size_t>(slot)];
    child->parent = &holder;
    child->slot = static_cast<std::uint8_t>(slot);
    child->seat = static_cast<int>(children.items().size());
    children.insert(children.items().size(), child, pool_.arena);
  }
  void add(Object& holder, int slot, Slot node) { add(holder, slot, object(node.node())); }

  static Object* bound(Object* object, bool is_bound = true) {
    object->written.bound |= is_bound;
    return object;
  }

  static std::vector<NODE*> statements_of(NODE* body) {
    if (is_blank(body)) return {};
    if (body->type != NODE_BLOCK || is_undef_list(*body)) return {body};
    std::vector<NODE*> all;
    for (NODE* const item : Items(body)) {
      if (!is_blank(item)) all.push_back(item);
    }
    return all;
  }

  void add_statements(Object& brace, NODE* body) {
    for (NODE* const statement : statements_of(body)) add(brace, field::Brace::body, object(statement));
  }

  Object* optional_body(Slot statements, bool lone = false) {
    return statements.node() ? body(statements.node(), lone) : nullptr;
  }

  Object* bare_list(NODE* list) {
    Object* const made = bound(object(list));
    made->marks |= Mark::bare;
    return made;
  }

  // `*a`, `**a` or `&a`. Without a value, it is the last such sign before `end`.
  Object* prefixed(Kind kind, std::string_view sign, Object* value, std::uint32_t end) {
    const std::uint32_t begin = origin_.previous(sign, value ? value->written.range.begin : end);
    Object& made = make(kind, {begin, value ? value->written.range.end : begin + length_of(sign)});
    add(made, field::Splat::value, value);
    return &made;
  }

  // `after` precedes the list.
  void add_arguments(Object& holder, int slot, const ArgumentList& arguments, std::uint32_t after) {
    arguments.each([&](Argument argument, std::size_t) {
      Object* item = object(argument.value);
      if (argument.splat) item = prefixed(Kind::Splat, "*", item, item ? 0 : end_of_next('*', after));
      add(holder, slot, bound(item, holder.has(Mark::percent)));
      after = item->written.range.end;
    });
  }

  [[nodiscard]] std::uint32_t end_of_next(char sign, std::uint32_t offset) const {
    while ((offset = origin_.next_token(offset)) < origin_.text().size() &&
           origin_.text()[offset++] != sign) {
    }
    return offset;
  }

  void add_pairs(Object& holder, int slot, const NODE* cell) {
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

  // An attribute or element that is set, as the call that would read it.
  Object* member(NODE* node, std::string_view name, Encoding encoding, const ArgumentList& keys) {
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

  // What an assignment sets. `has_value` tells if the last argument of an `attrasgn` is that value.
  Object* target(NODE* node, bool has_value = false) {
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

  Object* targets(NODE* masgn, bool before_value) {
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

  // Calls `item(node)` for each target, and `rest(node or null, offset before it)` for the splat.
  template <typename Item, typename Rest>
  static void each_target(const NODE& masgn, Item item, Rest rest) {
    std::uint32_t after = masgn.range.begin;
    for (NODE* const one : Items(masgn.u1.node())) {
      item(one);
      after = one->range.end;
    }
    const NODE* const post = is(masgn.u3.node(), NODE_POSTARG) ? masgn.u3.node() : nullptr;
    if (!masgn.u3.empty()) rest((post ? post->u1 : masgn.u3).node(), after);
    for (NODE* const one : Items(post ? post->u2.node() : nullptr)) item(one);
  }

  Object* parameter(ParameterKind kind, Symbol name, Range range, NODE* node = nullptr) {
    Object& made = make(Kind::Parameter, range, node);
    made.flags = static_cast<std::uint8_t>(kind);
    made.name = name;
    return &made;
  }

  Object* parameter(NODE* node) {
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

  Object* rest_parameter(Symbol name, std::uint32_t after) {
    const std::uint32_t star = end_of_next('*', after);
    return parameter(ParameterKind::rest, name,
                     {star - 1, name ? origin_.next_token(star) + length_of(name->text) : star});
  }

  void add_destructured(Object& holder, int slot, const NODE& masgn) {
    each_target(
        masgn, [&](NODE* item) { add(holder, slot, parameter(item)); },
        [&](const NODE* rest, std::uint32_t after) {
          add(holder, slot, rest_parameter(rest ? rest->u1.symbol() : nullptr, after));
        });
  }

  void add_parameters(Object& function, const NODE& params) {
    for (NODE* const item : Items(params.u1.node())) {
      function.excess_comma = item->type == NODE_EXCESS_COMMA;
      if (!function.excess_comma) add(function, field::Function::params, parameter(item));
    }
    for (NODE* const local : Items(params.u2.node())) {
      add(function, field::Function::params,
          bound(parameter(ParameterKind::block_local, local->u1.symbol(), local->range, local)));
    }
  }

  void add_block_parameters(Object& function, NODE* var) {
    if (!var || var->type == NODE_NUMPARAMS || var->type == NODE_ITPARAM) return;
    if (var->type == NODE_PARAMS) return add_parameters(function, *var);
    if (var->type != NODE_MASGN) return add(function, field::Function::params, parameter(var));
    add_destructured(function, field::Function::params, *var);
    function.excess_comma = origin_.text(var->range).ends_with(',');
  }

  void add_old_parameters(Object& method, const NODE& scope, const NODE& args) {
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

  void fill_method(Object& method, const NODE& node) {
    if (node.type == NODE_DEFS) add(method, field::MethodDef::receiver, node.u1);
    const MethodParts parts(node.u3.node());
    if (is(parts.parameters, NODE_PARAMS)) add_parameters(method, *parts.parameters);
    if (is(parts.parameters, NODE_ARGS)) add_old_parameters(method, *node.u3.node(), *parts.parameters);
    if (parts.block_parameter) add(method, field::MethodDef::params, parameter(parts.block_parameter));
    add(method, field::MethodDef::body, body(parts.body, node.has(Mark::endless)));
  }

  void fill_call(Object& object, NODE& node) {
    if (node.type == NODE_MATCH2 || node.type == NODE_MATCH3 || node.type == NODE_MATCH_ASGN) {
      add(object, field::Call::receiver, node.type == NODE_MATCH3 ? node.u2 : node.u1);
      return add(object, field::Call::args, node.type == NODE_MATCH3 ? node.u1 : node.u2);
    }
    const Call call(&node);
    object.command = object.kind != Kind::Replacement && call.looks_like_command();
    add(object, field::Call::receiver, Slot(call.receiver));
    // A method may be named `*`.
    std::uint32_t after = node.range.begin;
    if (call.receiver) after = origin_.next_token(call.receiver->range.end, "&.:") + 1;
    add_arguments(object, field::Call::args, call.arguments, after);
    if (call.block) add(object, field::Call::block, block(call.block));
    if (call.block_pass) {
      add(object, field::Call::block,
          prefixed(Kind::BlockPass, "&", this->object(call.block_pass->u2.node()),
                   call.block_pass->range.end));
    }
  }

  void fill_jump(Object& object, NODE& node) {
    NODE* const value = node.u1.node();
    object.command = true;
    if (is(value, NODE_SVALUE) || (is_list(value) && value->has(Mark::bare))) {
      return add_arguments(object, field::Return::args,
                           ArgumentList(is_list(value) ? value : value->u1.node()), node.range.begin);
    }
    add(object, field::Return::args, node.u1);
  }

  Object* operand_of(NODE& node) {
    switch (node.type) {
      case NODE_OP_ASGN_AND:
      case NODE_OP_ASGN_OR: return target(node.u2.node());
      case NODE_OP_CDECL: return object(node.u1.node());
      case NODE_OP_ASGN1:
        return member(&node, "[]", Encoding::kAscii, ArgumentList(node.u3.node()->u2.node()));
      case NODE_OP_ASGN2:
      case NODE_QOP_ASGN2: {
        const Symbol reader = node.u3.node()->u1.symbol();
        return member(&node, reader->text, reader->encoding, {});
      }
      default: return target(&node);
    }
  }

  void fill_if(Object& object, const NODE& node) {
    const bool lone = node.has(Mark::modifier) || node.has(Mark::ternary);
    add(object, field::If::condition, node.u1);
    add(object, field::If::true_, body(node.u2.node(), lone));
    add(object, field::If::false_, optional_body(node.u3, lone));
  }

  void fill_while(Object& object, const NODE& node) {
    if (node.type != NODE_ITER) add(object, field::While::condition, node.u1);
    add(object, field::While::body,
        body(node.u2.node(), node.has(Mark::modifier) && !object.flag(field::While::is_do_while)));
  }

  // A clause's NODE reaches to the end of the last clause; its object ends with its own last part.
  void add_clause(Object& holder, int slot, Object& clause, std::string_view keyword) {
    Range& range = clause.written.range;
    range.end = range.begin + length_of(keyword);
    for (int part = 0; part < kSlots; ++part) {
      for (const Object* const child : clause.list(part))
        range.end = std::max(range.end, child->written.range.end);
    }
    if (const std::uint32_t next = origin_.next_token(range.end, ",;"); origin_.has_at(next, "then"))
      range.end = next + length_of("then");
    add(holder, slot, &clause);
  }

  void fill_case(Object& object, NODE& node) {
    NODE* next = node.type == NODE_WHEN ? &node : node.u2.node();
    if (next != &node) add(object, field::Case::subject, node.u1);
    for (; is(next, NODE_WHEN); next = next->u3.node()) {
      Object& clause = make(Kind::When, {origin_.previous("when", next->u1.node()->range.begin), 0}, next);
      for (NODE* const value : Items(next->u1.node())) {
        add(clause, field::When::values,
            is(value, NODE_WHEN) ? prefixed(Kind::Splat, "*", this->object(value->u1.node()), 0)
                                 : this->object(value));
      }
      add(clause, field::When::body, body(next->u2.node()));
      add_clause(object, field::Case::clauses, clause, "when");
    }
    add(object, field::Case::else_body, optional_body(next));
  }

  void fill_case_match(Object& object, const NODE& node) {
    add(object, field::CaseMatch::subject, node.u1);
    NODE* next = node.u2.node();
    for (; is(next, NODE_IN); next = next->u3.node()) {
      Object& clause = make(Kind::In, next->range, next);
      const NODE* const guard = is(next->u1.node(), NODE_GUARD) ? next->u1.node() : nullptr;
      add(clause, field::In::pattern, guard ? guard->u2 : next->u1);
      if (guard) add(clause, field::In::guard, guard->u1);
      clause.put_flag(field::In::is_unless, guard && guard->u3.raw() == 0);
      add(clause, field::In::body, body(next->u2.node()));
      add_clause(object, field::CaseMatch::clauses, clause, "in");
    }
    add(object, field::CaseMatch::else_body, optional_body(next));
  }

  void add_rescue(Object& begin, NODE* node) {
    Object& clause = make(Kind::Rescue, node->range, node);
    add_arguments(clause, field::Rescue::classes, ArgumentList(node->u3.node()), node->range.begin);
    NODE* statements = node->u2.node();
    NODE* const first = is(statements, NODE_BLOCK) ? statements->u1.node() : statements;
    if (first && first->has(Mark::captured)) {
      add(clause, field::Rescue::write, target(first, true));
      statements = first == statements ? nullptr : statements->u3.node();
    }
    add(clause, field::Rescue::body, body(statements));
    add_clause(begin, field::Begin::clauses, clause, "rescue");
  }

  void fill_begin(Object& object, NODE* node) {
    if (node->type == NODE_BEGIN) node = node->u2.node();
    if (is(node, NODE_ENSURE)) {
      add(object, field::Begin::ensure_body, body(node->u3.node()));
      node = node->u1.node();
    }
    if (is(node, NODE_RESCUE) && !node->has(Mark::modifier)) {
      for (NODE* clause = node->u2.node(); clause; clause = clause->u1.node()) add_rescue(object, clause);
      add(object, field::Begin::else_body,
          node->has(Mark::empty_else) ? body(nullptr) : optional_body(node->u3));
      node = node->u1.node();
    }
    add(object, field::Begin::body, body(node));
  }

  void fill_array_pattern(Object& object, const NODE& node) {
    add(object, field::ArrayPattern::constant, node.u1);
    for (NODE* const item : Items(node.u2.node())) {
      if (!is(item, NODE_SPLAT)) {
        add(object, field::ArrayPattern::items, Slot(item));
        continue;
      }
      Object& rest = make(Kind::Splat, item->range, item);
      rest.marks = item->marks;
      add(rest, field::Splat::value, item->u1);
      add(object, field::ArrayPattern::items, bound(&rest, rest.has(Mark::synthetic)));
    }
  }

  void fill_interpolated(Object& object, NODE& node) {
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

  void fill_alias(Object& object, const NODE& node) {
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

  void fill_undef(Object& object, const NODE& node) {
    if (node.type == NODE_UNDEF) return add(object, field::Undef::names, node.u2);
    for (const NODE* const one : Items(&node)) add(object, field::Undef::names, one->u2);
  }

  void fill_parameter(Object& object, const NODE& node) {
    if (node.type == NODE_MASGN) return add_destructured(object, field::Parameter::parts, node);
    add(object, field::Parameter::default_, node.u2);
  }

  void fill_targets(Object& object, const NODE& node) {
    each_target(
        node, [&](NODE* item) { add(object, field::Targets::items, target(item)); },
        [&](NODE* rest, std::uint32_t after) {
          add(object, field::Targets::items,
              prefixed(Kind::Splat, "*", rest ? target(rest) : nullptr, end_of_next('*', after)));
        });
  }

  Pool& pool_;
  const Origin& origin_;
};

void Reader::fill(Object& object) {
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

    // Their slots are those of their NODEs.
    case Kind::And:
    case Kind::Or:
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

// Of the items that begin or end at one offset, the outermost owns the comments there. A clause shares the
// one at its end with its last statement.
void share_comments(Object& holder) {
  for (int slot = 0; slot < kSlots; ++slot) {
    for (Object* const child : holder.list(slot)) {
      Written& text = child->written;
      const FieldSchema& field = *field_at(holder.kind, slot);
      const bool has_delimiters = !(text.bound && (child->kind == Kind::Begin || child->kind == Kind::If)) &&
                                  !is(child->node, NODE_KWARGS);
      const bool item = field.shape == FieldSchema::Shape::list && field.role != Role::part && has_delimiters;
      const bool clause = field.role == Role::when || field.role == Role::in || field.role == Role::rescue;
      const bool lead_taken = holder.lead_taken && text.range.begin == holder.written.range.begin;
      const bool trail_taken = holder.trail_taken && text.range.end == holder.written.range.end;
      text.leads = item && !lead_taken;
      text.trails = item && !trail_taken;
      child->lead_taken = lead_taken || text.leads;
      child->trail_taken = trail_taken || (text.trails && !clause);
      // What is read together with its holder is only a few levels deep.
      if (child->expanded) share_comments(*child);
    }
  }
}

Reader reader_of(Forest& forest, std::shared_ptr<Document> document) {
  if (!document->diagnostics.empty()) throw std::invalid_argument("a tree with errors has no code objects");
  return {forest.pool(), *forest.keep(*std::make_shared<Origin>(std::move(document)))};
}

Object& as_root(Object& object) {
  if (object.expanded) share_comments(object);
  return object;
}

}  // namespace

Object& read_program(Forest& forest, std::shared_ptr<Document> document) {
  return as_root(reader_of(forest, std::move(document)).program());
}

Object& read_statements(Forest& forest, std::shared_ptr<Document> document) {
  Object& program = read_program(forest, std::move(document));
  program.implicit = program.list(field::Program::body).size() == 1;
  return program.implicit ? *program.child(field::Program::body) : program;
}

Object& read_node(Forest& forest, std::shared_ptr<Document> document, NODE* node) {
  if (node && node == document->root) return read_statements(forest, std::move(document));
  Reader reader = reader_of(forest, std::move(document));
  if (is(node, NODE_SCOPE)) node = MethodParts(node).body;
  Object& body = as_root(*reader.body(node));
  if (body.list(field::Brace::body).size() != 1) return body;
  Object& statement = *body.child(field::Brace::body);
  statement.parent = nullptr;
  // The arguments of a call are a list too.
  if (statement.kind == Kind::ArrayExpr && !statement.has(Mark::percent))
    statement.written.bound |= !statement.origin->text(statement.written.range).starts_with('[');
  return statement;
}

Object& read_block(Forest& forest, std::shared_ptr<Document> document, NODE* iter) {
  return as_root(*reader_of(forest, std::move(document)).block(iter));
}

void expand(Object& object) {
  object.expanded = true;
  Reader(*object.pool, *object.origin).fill(object);
  share_comments(object);
}

}  // namespace rubynode::internal::code
