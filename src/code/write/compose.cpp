// New text for an object, around the text of its children.

#include <algorithm>
#include <utility>

#include "code/model/scalars.hpp"
#include "code/write/plan.hpp"
#include "unparse/printer.hpp"

namespace rubynode::internal::code {
namespace {

void add_text(Plan& plan, std::string_view text) {
  plan.push_back({.type = Step::Type::print, .text = text});
}

// The text that held its comments is gone, but for those at its ends.
void add_child(Plan& plan, Object* child) {
  if (!child) return;
  if (!child->placed && child->origin) {
    plan.push_back({Step::Type::lift, comments_above(*child->origin, child->written)});
    plan.push_back({Step::Type::lift, comment_beside(*child->origin, child->written)});
  }
  plan.push_back({.type = Step::Type::moved_child, .object = child});
}

Plan new_text_for(const Object& object) {
  return object.has_text() ? Plan{{Step::Type::rescue, object.written.range}} : Plan();
}

Plan prefixed(Object& object, std::string_view sign) {
  Plan plan = new_text_for(object);
  add_text(plan, sign);
  add_child(plan, object.child(field::Splat::value));
  return plan;
}

// Of the lines that are not blank.
std::string_view least_indentation(std::string_view lines) {
  std::optional<std::string_view> least;
  for (std::size_t end = 0; (end = lines.find('\n')) != std::string_view::npos;
       lines.remove_prefix(end + 1)) {
    const std::size_t width = lines.find_first_not_of(" \t\r");
    if (width < end && (!least || width < least->size())) least = lines.substr(0, width);
  }
  return least.value_or("");
}

// Leaves out every expression but the one that is printed.
class Holes final : public Originals {
 public:
  Holes(const Snapshot& snapshot, const Object& printed) : snapshot_(snapshot), printed_(printed) {}

  bool keeps(NODE* node, Place /*place*/) override {
    const Object* const object = snapshot_.object_of(node);
    return object && object != &printed_ && snapshot_.node_of(*object) == node;
  }
  void insert(NODE* node) override { objects_.push_back(snapshot_.object_of(node)); }
  [[nodiscard]] bool keeps_lines() const override { return false; }

  [[nodiscard]] Objects objects() const { return objects_; }

 private:
  const Snapshot& snapshot_;
  const Object& printed_;
  std::vector<Object*> objects_;
};

// The body whose statements are the first of these holes, if it has text between them to keep.
Object* body_at(Objects holes) {
  Object* const brace = holes.front()->parent;
  if (!brace || !brace->is_body() || !brace->has_text()) return nullptr;
  const Objects statements = brace->list(field::Brace::body);
  const bool whole =
      statements.size() <= holes.size() && std::equal(statements.begin(), statements.end(), holes.begin());
  return whole ? brace : nullptr;
}

}  // namespace

Plan Planner::reprint(Object& object) {
  Holes holes(snapshot_, object);
  Printer printer(*snapshot_.document(), &holes);
  const Place* const place = place_of(object);
  std::string_view text = keep(printer.print(snapshot_.node_of(object), place ? *place : kArgument));
  const bool verbatim = object.kind == Kind::RegexpLiteral || object.kind == Kind::InterpolatedRegexp;
  const Step::Type type = verbatim ? Step::Type::print_verbatim : Step::Type::print;

  Plan plan = new_text_for(object);
  std::size_t used = 0;
  for (std::size_t index = 0; index < holes.objects().size(); used = printer.holes()[index++]) {
    plan.push_back({.type = type, .text = text.substr(used, printer.holes()[index] - used)});
    if (Object* const body = body_at(holes.objects().subspan(index))) {
      add_body(plan, object, *body);
      index += body->list(field::Brace::body).size() - 1;
    } else {
      add_child(plan, holes.objects()[index]);
    }
  }
  plan.push_back({.type = type, .text = text.substr(used)});
  return plan;
}

// With the comments between it and the words of its holder.
void Planner::add_body(Plan& plan, const Object& holder, Object& brace) {
  const Step body = {.type = Step::Type::moved_child, .object = &brace};
  if (brace.placed || !brace.has_text() || brace.written.lone || brace.origin != holder.origin)
    return plan.push_back(body);
  const Origin& origin = *brace.origin;
  const Range inner = brace.written.range;
  const Range outer = holder.written.range;
  const std::vector<Written> seats = seats_of(brace, field::Brace::body);
  const Range first_own = comments_above(origin, seats.front());
  const std::span<const Range> above = origin.comments_above(inner.begin, true);
  if (!above.empty() && above.front().begin > outer.begin)
    plan.push_back(
        {Step::Type::above, {above.front().begin, first_own.size() > 0 ? first_own.begin : inner.begin}});
  plan.push_back(body);
  const std::uint32_t after = std::max(inner.end, comment_beside(origin, seats.back()).end);
  plan.push_back(
      {Step::Type::below, {after, std::max(after, std::min(origin.next_token(inner.end, ";"), outer.end))}});
}

void Planner::add_indented(Plan& plan, const Object& holder, Object& brace) {
  if (brace.list(field::Brace::body).empty()) return;
  add_text(plan, "\n  ");
  add_body(plan, holder, brace);
}

void Planner::add_joined(Plan& plan, Objects items) {
  const auto is_block_local = [](Object* item) {
    return item->kind == Kind::Parameter && parameter_kind(*item) == ParameterKind::block_local;
  };
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (is_block_local(items[index]) && (index == 0 || !is_block_local(items[index - 1]))) {
      add_text(plan, "; ");
    } else if (index > 0) {
      add_text(plan, ", ");
    }
    add_child(plan, items[index]);
  }
}

std::optional<Plan> Planner::compose_pair(Object& pair) {
  Object& key = *pair.child(field::Pair::key);
  Object& value = *pair.child(field::Pair::value);
  const NODE& key_node = *snapshot_.node_of(key);
  const bool is_label = key_node.has(Mark::label);
  Plan plan = new_text_for(pair);
  if (!is_label || (key.has(Mark::label) && !key.placed && stands_alone(key))) {
    add_child(plan, &key);
  } else if (key_node.type == NODE_LIT) {
    const Symbol name = key_node.u1.symbol();
    const Text text = {name->text, name->encoding};
    const Encoding encoding = snapshot_.document()->source.encoding();
    std::string label = is_plain_label(text, encoding) ? std::string(name->text) : "\"";
    if (label == "\"") {
      append_escaped(label, text, {.delimiters = {'"', '"'}}, encoding);
      label += '"';
    }
    add_text(plan, keep(label + ':'));
  } else {
    return std::nullopt;
  }
  if (is_label && snapshot_.node_of(value)->has(Mark::synthetic)) return plan;
  if (!stands_alone(value)) return std::nullopt;
  add_text(plan, is_label ? " " : " => ");
  // The text of the value in `a:` is the key.
  if (value.has(Mark::synthetic) && !value.touched) {
    add_text(plan, value.name_text());
  } else {
    add_child(plan, &value);
  }
  return plan;
}

Plan Planner::compose_parameter(Object& parameter) {
  Plan plan = new_text_for(parameter);
  const std::string name(parameter.name_text());
  switch (parameter_kind(parameter)) {
    case ParameterKind::optional: add_text(plan, keep(name + " = ")); break;
    case ParameterKind::rest: add_text(plan, keep('*' + name)); break;
    case ParameterKind::keyword:
      add_text(plan, keep(name + (parameter.child(field::Parameter::default_) ? ": " : ":")));
      break;
    case ParameterKind::keyword_rest: add_text(plan, keep("**" + name)); break;
    case ParameterKind::no_keywords: add_text(plan, "**nil"); break;
    case ParameterKind::block: add_text(plan, keep('&' + name)); break;
    case ParameterKind::forwarding: add_text(plan, "..."); break;
    case ParameterKind::destructured:
      add_text(plan, "(");
      add_joined(plan, parameter.list(field::Parameter::parts));
      add_text(plan, ")");
      break;
    default: add_text(plan, keep(name));
  }
  add_child(plan, parameter.child(field::Parameter::default_));
  return plan;
}

Plan Planner::compose_block(Object& block) {
  const NODE* const node = snapshot_.node_of(block);
  const bool is_do = node && (node->has(Mark::keyword) || has_clauses(node->u2.node()));
  const bool is_begin = block.kind == Kind::BeginBlock;
  Object& body = *block.child(is_begin ? field::BeginBlock::body : field::Block::body);
  const std::size_t count = body.list(field::Brace::body).size();
  const Objects parameters = block.list(field::Block::params);
  Plan plan = new_text_for(block);
  if (is_begin) add_text(plan, "BEGIN ");
  add_text(plan, is_do ? "do" : "{");
  if (!parameters.empty() || (node && node->u1.integer())) {
    const NODE* const var = node->u1.node();
    add_text(plan, " |");
    add_joined(plan, parameters);
    const bool takes_apart = is(var, NODE_MASGN) && var->u3.empty() && parameters.size() == 1;
    add_text(plan, takes_apart ? ",|" : "|");
  }
  if (is_do || count > 1 || gained_lines(body) ||
      (block.has_text() && block.origin->text(block.written.range).find('\n') != std::string::npos)) {
    add_indented(plan, block, body);
    add_text(plan, is_do ? "\nend" : "\n}");
    return plan;
  }
  if (count > 0) add_text(plan, " ");
  if (count > 0) add_body(plan, block, body);
  add_text(plan, count > 0 || !parameters.empty() ? " }" : "}");
  return plan;
}

Plan Planner::compose_clause(Object& clause) {
  Plan plan = new_text_for(clause);
  const bool is_when = clause.kind == Kind::When;
  add_text(plan, is_when ? "when " : "in ");
  add_joined(plan, clause.list(field::When::values));
  if (Object* const guard = is_when ? nullptr : clause.child(field::In::guard)) {
    add_text(plan, clause.flag(field::In::is_unless) ? " unless " : " if ");
    add_child(plan, guard);
  }
  add_indented(plan, clause, *clause.child(is_when ? field::When::body : field::In::body));
  return plan;
}

// The opener and the terminator stay, as long as the text still ends with a line break.
std::optional<Plan> Planner::compose_heredoc(Object& string) {
  const Heredoc* const heredoc =
      string.has_text() ? string.origin->heredoc_at(string.written.range) : nullptr;
  Object* const itself = &string;
  const Objects parts =
      string.kind == Kind::StringLiteral ? Objects(&itself, 1) : string.list(field::Interpolated::parts);
  const Literal* const last = heredoc && !parts.empty() ? parts.back()->value.literal() : nullptr;
  if (!last || !last->text.ends_with('\n') || reprint_of(string) != Reprint::least) return std::nullopt;

  const Origin& origin = *string.origin;
  const std::string_view opener = origin.text(heredoc->opener);
  const std::string_view margin =
      opener.starts_with("<<~") ? least_indentation(origin.text(heredoc->body)) : "";
  const Quoting quoting = {.kind = Quoting::Kind::heredoc, .raw = opener.ends_with('\'')};
  Plan plan = {{.type = Step::Type::print_verbatim, .text = opener}, {Step::Type::open_heredoc}};
  bool at_line_start = true;
  for (Object* const part : parts) {
    std::string text;
    if (const Literal* const literal = part->value.literal())
      append_escaped(text, {literal->text, literal->encoding}, quoting,
                     snapshot_.document()->source.encoding());
    std::string lines(at_line_start && !part->value.literal() ? margin : "");
    for (const char c : text) {
      if (std::exchange(at_line_start, c == '\n') && c != '\n') lines += margin;
      lines += c;
    }
    plan.push_back({.type = Step::Type::print_verbatim, .text = keep(lines)});
    if (part->value.literal()) continue;
    add_child(plan, part);
    at_line_start = false;
  }
  plan.push_back({Step::Type::copy, heredoc->terminator});
  plan.push_back({Step::Type::close_heredoc});
  return plan;
}

// For what is no expression, and so would take its holder to the Printer along with it.
std::optional<Plan> Planner::compose(Object& object) {
  if (object.has(Mark::heredoc)) return compose_heredoc(object);
  if (place_of(object)) return std::nullopt;
  if (object.kind == Kind::Pair) return compose_pair(object);
  std::vector<Object*> children;
  object.append_children(children);
  if (!std::all_of(children.begin(), children.end(),
                   [this](const Object* child) { return stands_alone(*child); }))
    return std::nullopt;
  Plan plan = new_text_for(object);
  switch (object.kind) {
    case Kind::Brace:
    case Kind::Program:
      return object.flag(field::Brace::is_paren) ? std::nullopt : std::optional(statements(object));
    case Kind::Parameter: return compose_parameter(object);
    case Kind::Splat: return prefixed(object, "*");
    case Kind::DoubleSplat: return prefixed(object, "**");
    case Kind::BlockPass: return prefixed(object, "&");
    case Kind::Block:
    case Kind::BeginBlock: return compose_block(object);
    case Kind::When:
    case Kind::In: return compose_clause(object);
    case Kind::HashExpr: add_joined(plan, children); return plan;
    case Kind::Variable: add_text(plan, object.name_text()); return plan;
    default: return std::nullopt;
  }
}

}  // namespace rubynode::internal::code
