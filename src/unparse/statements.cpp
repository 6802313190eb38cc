// Programs, and the lists of statements in bodies.

#include <algorithm>
#include <limits>

#include "tree/walk.hpp"
#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

// Calls `visit` for each statement of a body, which is null, one statement or a `block`.
template <typename Visit>
void each_statement(NODE* body, Visit visit) {
  if (!is(body, NODE_BLOCK)) {
    if (!is_blank(body)) visit(body);
    return;
  }
  for (NODE* const item : Items(body)) {
    if (!is_blank(item)) visit(item);
  }
}

bool is_definition(const NODE* node) {
  return is(node, NODE_DEFN) || is(node, NODE_DEFS) || is(node, NODE_CLASS) || is(node, NODE_MODULE) ||
         is(node, NODE_SCLASS);
}

// Definitions, `private def`, and the blocks of a DSL such as `describe "x" do`.
bool stands_apart(const NODE* statement) {
  if (is(statement, NODE_FCALL)) {
    return is(statement->u3.node(), NODE_ARRAY) && is_definition(statement->u3.node()->u1.node());
  }
  if (is(statement, NODE_ITER)) {
    const NODE* const call = statement->u3.node();
    return statement->has(Mark::keyword) && is(call, NODE_FCALL) && !call->u3.empty() &&
           !call->has(Mark::parens);
  }
  return is_definition(statement);
}

}  // namespace

void Printer::file_comments() {
  const Source& source = document_.source;
  const auto comment = [this](std::string_view start, std::string_view rest) {
    if (layout_.size() > 0) cue(Cue::line);
    text(start);
    text(rest);
  };
  // A `#!` line may hold magic comments itself.
  std::string_view shebang;
  if (!document_.comments.empty() && document_.comments.front().begin == 0 &&
      source.text().starts_with("#!")) {
    shebang = source.text(document_.comments.front());
    comment("", shebang.substr(0, shebang.find_last_not_of('\r') + 1));
  }
  for (const auto& [key, value] : document_.magic_comments) {
    if (key == MagicComment::Key::encoding && value.begin >= shebang.size())
      comment("# encoding: ", source.text(value));
  }
  for (const auto& [key, value] : document_.magic_comments) {
    if (value.begin < shebang.size()) continue;
    if (key == MagicComment::Key::frozen_string_literal)
      comment("# frozen_string_literal: ", source.text(value));
    if (key == MagicComment::Key::shareable_constant_value) positional_comments_.push_back(value);
  }
  std::reverse(positional_comments_.begin(), positional_comments_.end());
  if (layout_.size() > 0 && (document_.root || document_.begin_blocks)) cue(Cue::blank_line);
}

// BEGIN blocks share the program's locals, so each goes back to its place among the statements.
void Printer::program(NODE* root, Place /*unused*/) {
  NODE* begin_blocks = root == document_.root ? document_.begin_blocks : nullptr;
  if (is(root, NODE_PRELUDE)) {
    begin_blocks = root->u1.node();
    root = root->u2.node();
  }
  if (is(root, NODE_SCOPE)) root = MethodParts(root).body;

  std::vector<NODE*> scopes;
  each_statement(begin_blocks, [&](NODE* scope) { scopes.push_back(unwrap(scope)); });
  auto scope = scopes.begin();
  const NODE* previous = nullptr;
  const auto begin_blocks_before = [&](std::uint32_t offset) {
    for (; scope != scopes.end() && (*scope)->range.begin <= offset; previous = *scope++) {
      if (previous) cue(Cue::line);
      begin_block(*scope);
    }
  };
  each_statement(root, [&](NODE* node) {
    begin_blocks_before(node->range.begin);
    statement(node, previous, Cue::line);
    previous = unwrap_statement(node);
  });
  begin_blocks_before(std::numeric_limits<std::uint32_t>::max());
}

void Printer::begin_block(NODE* scope) {
  text("BEGIN ");
  braced(scope->u3.node());
}

void Printer::comments_before(NODE* statement, Place /*unused*/) {
  positional_comments(statement->range.begin, true);
}

// A comment at the end of a class must not leave it, for its effect ends there.
void Printer::comments_inside(NODE* body_owner, Place /*unused*/) {
  positional_comments(body_owner->range.end, false);
}

void Printer::positional_comments(std::uint32_t offset, bool line_is_empty) {
  if (layout_.on_single_line()) return;
  while (!positional_comments_.empty() && positional_comments_.back().begin < offset) {
    if (!line_is_empty) cue(Cue::line);
    text("# shareable_constant_value: ");
    text(document_.source.text(positional_comments_.back()));
    if (line_is_empty) cue(Cue::line);
    positional_comments_.pop_back();
  }
}

void Printer::statement(NODE* node, const NODE* previous, Cue between, Place place) {
  if (previous) {
    const bool apart =
        between == Cue::line && (stands_apart(previous) || stands_apart(unwrap_statement(node)));
    cue(apart ? Cue::blank_line : between);
  }
  if (!positional_comments_.empty()) visit(&Printer::comments_before, node);
  expression(node, place);
}

void Printer::statements(NODE* body, Cue between, Place place) {
  const NODE* previous = nullptr;
  each_statement(body, [&](NODE* node) {
    statement(node, previous, between, place);
    previous = unwrap_statement(node);
  });
}

void Printer::indented(NODE* body, Place place) {
  if (is_blank(body) || (is(body, NODE_BLOCK) && body->u3.empty() && is_blank(body->u1.node()))) return;
  cue(Cue::indent);
  cue(Cue::line);
  statements(body, Cue::line, place);
  cue(Cue::dedent);
}

void Printer::body_with_clauses(NODE* body) {
  if (!has_clauses(body)) return indented(body);
  NODE* const outer = sole_statement(body);
  NODE* const guarded = outer->type == NODE_ENSURE ? outer->u1.node() : outer;
  NODE* const rescue = sole_statement(guarded);
  if (is(rescue, NODE_RESCUE) && has_clauses(rescue)) {
    indented(rescue->u1.node());
    for (NODE* clause = rescue->u2.node(); clause; clause = clause->u1.node()) {
      cue(Cue::line);
      rescue_clause(clause);
    }
    else_clause(rescue->u3.node());
    if (rescue->has(Mark::empty_else) && rescue->u1.empty() && rescue->u3.empty()) {
      cue(Cue::line);
      text("else");
    }
  } else {
    indented(guarded);
  }
  if (outer->type != NODE_ENSURE) return;
  cue(Cue::line);
  text("ensure");
  indented(outer->u3.node());
}

void Printer::end_keyword() {
  cue(Cue::line);
  text("end");
}

void Printer::braced(NODE* body) {
  if (is_blank(body)) return text("{}");
  open_brackets("{", Cue::space);
  statements(body, Cue::line);
  close_brackets("}", Cue::space);
}

void Printer::parenthesized(NODE* body) {
  if (is(body, NODE_BLOCK) && !is_undef_list(*body)) {
    open_brackets("(");
    statements(body, Cue::separator);
    return close_brackets(")");
  }
  text("(");
  if (!is_blank(body)) expression(body, kStatement);
  text(")");
}

}  // namespace rubynode::internal
