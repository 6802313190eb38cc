// Programs, and the lists of statements in bodies.

#include <algorithm>
#include <limits>

#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

bool is_definition(const NODE* node) {
  return MethodDefinition::matches(node) || ClassDefinition::matches(node);
}

// True of definitions, of `private def`, and of the blocks of a DSL such as `describe "x" do`.
bool gets_blank_lines(const NODE* statement) {
  if (!is_any<NODE_FCALL, NODE_ITER>(statement)) return is_definition(statement);
  const Call call(statement);
  if (!call.block()) return is_definition(call.arguments().front().value);
  return statement->has(Mark::keyword) && call.type() == NODE_FCALL && call.has_arguments() &&
         !call.block_pass() && !call.has(Mark::parens);
}

}  // namespace

void Printer::file_comments() {
  const Source& source = document_.source;
  const auto comment = [this](std::string_view start, std::string_view rest) {
    if (layout_.size() > 0) cue(Cue::line);
    text(start, rest);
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
    if (key == MagicComment::Key::shareable_constant_value) shareable_comments_.push_back(value);
  }
  std::reverse(shareable_comments_.begin(), shareable_comments_.end());
  if (layout_.size() > 0 && (document_.root || document_.begin_blocks)) cue(Cue::blank_line);
}

// BEGIN blocks share the program's locals, so each goes back to its place among the statements.
void Printer::program(NODE* root, Place /*unused*/) {
  const ProgramParts parts(root, root == document_.root ? document_.begin_blocks : nullptr);
  Statements begin_blocks(parts.begin_blocks);
  const NODE* previous = nullptr;
  const auto begin_blocks_before = [&](std::uint32_t offset) {
    for (; !begin_blocks.empty() && unwrap(*begin_blocks)->range.begin <= offset; ++begin_blocks) {
      if (previous) cue(Cue::line);
      previous = unwrap(*begin_blocks);
      begin_block(BeginBlock(previous));
    }
  };
  for (NODE* const node :
       Statements(is(parts.body, NODE_SCOPE) ? MethodScope(parts.body).body() : parts.body)) {
    begin_blocks_before(node->range.begin);
    statement(node, std::exchange(previous, unwrap_statement(node)), Cue::line, kStatement);
  }
  begin_blocks_before(std::numeric_limits<std::uint32_t>::max());
}

void Printer::begin_block(BeginBlock node) {
  if (is_blank(node.body())) return text("BEGIN {}");
  text("BEGIN ");
  open_brackets("{", Cue::space);
  statements(node.body(), Cue::line);
  close_brackets("}", Cue::space);
}

void Printer::comments_before(NODE* statement, Place /*unused*/) {
  shareable_comments(statement->range.begin, true);
}

// The effect of `shareable_constant_value` ends with its class, so the comment must stay inside the class.
void Printer::comments_inside(NODE* body_owner, Place /*unused*/) {
  shareable_comments(body_owner->range.end, false);
}

void Printer::shareable_comments(std::uint32_t offset, bool line_is_empty) {
  if (layout_.on_single_line()) return;
  while (!shareable_comments_.empty() && shareable_comments_.back().begin < offset) {
    if (!line_is_empty) cue(Cue::line);
    text("# shareable_constant_value: ", document_.source.text(shareable_comments_.back()));
    if (line_is_empty) cue(Cue::line);
    shareable_comments_.pop_back();
  }
}

void Printer::statement(NODE* node, const NODE* previous, Cue between, Place place) {
  if (previous) {
    const bool apart =
        between == Cue::line && (gets_blank_lines(previous) || gets_blank_lines(unwrap_statement(node)));
    cue(apart ? Cue::blank_line : between);
  }
  if (!shareable_comments_.empty()) visit(&Printer::comments_before, node);
  expression(node, place);
}

void Printer::statements(NODE* body, Cue between, Place place) {
  const NODE* previous = nullptr;
  for (NODE* const node : Statements(body))
    statement(node, std::exchange(previous, unwrap_statement(node)), between, place);
}

void Printer::indented(NODE* body, Place place) {
  if (Statements(body).empty()) return;
  cue(Cue::indent);
  cue(Cue::line);
  statements(body, Cue::line, place);
  cue(Cue::dedent);
}

void Printer::keyword_line(std::string_view keyword) {
  cue(Cue::line);
  text(keyword);
}

void Printer::parenthesized(NODE* body) {
  if (is(body, NODE_BLOCK) && !Undef::matches(body)) {
    open_brackets("(");
    statements(body, Cue::separator);
    return close_brackets(")");
  }
  text("(");
  if (!is_blank(body)) expression(body, kStatement);
  text(")");
}

}  // namespace rubynode::internal
