// Patterns. Their places use two ranks: `=>` needs parentheses from `bit_or` on, and `|` above that.

#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

// Whether a whole pattern can go without its brackets or braces, as in `in a, b` and `in k: 1`.
bool can_be_bare(CollectionPattern pattern, Place place) {
  if (!pattern.has(Mark::bare) || pattern.constant() || pattern.empty()) return false;
  if (!pattern.is_hash() && pattern.elements().has_one() && !pattern.elements().front().splat) return false;
  const NODE* const last =
      pattern.is_hash() ? pattern.pairs().back().value() : pattern.elements().back().value;
  const bool ends_open = !last || last->has(Mark::synthetic);
  return !ends_open || !place.continues_open_end();
}

}  // namespace

void Printer::pattern_match(PatternMatch node, Place place) {
  expression(node.subject(), place.left(Precedence::assignment, Precedence::pattern));
  text(node.is_required() ? " => " : " in ");
  top_pattern(node.pattern(), place.right(Precedence::assignment));
}

void Printer::top_pattern(NODE* node, Place place) {
  const NODE* const guard = is(node, NODE_GUARD) ? node : nullptr;
  if (guard) {
    node = Guard(guard).pattern();
    place.next = Precedence::modifier;
  }
  if (CollectionPattern::matches(node) && can_be_bare(CollectionPattern(node), place)) {
    open_continuation();
    pattern_items(CollectionPattern(node), place);
    close_continuation();
  } else {
    visit(&Printer::pattern, node, place);
  }
  if (!guard) return;
  text(Guard(guard).is_unless() ? " unless " : " if ");
  expression(Guard(guard).condition(), kExpression);
}

void Printer::pattern(NODE* node, Place place) {
  node = unwrap_statement(node);
  const bool too_loose = (node->type == NODE_ASPTN && place.loosest >= Precedence::bit_or) ||
                         (node->type == NODE_ALTPTN && place.loosest > Precedence::bit_or);
  if (too_loose || node->type == NODE_NEWLINE) {
    text("(");
    visit(&Printer::pattern, too_loose ? node : Parentheses(node).body());
    text(")");
  } else if (node->type == NODE_ASPTN) {
    visit(&Printer::pattern, BinaryPattern(node).left());
    text(" => ");
    visit(&Printer::target_node, BinaryPattern(node).right());
  } else if (node->type == NODE_ALTPTN) {
    visit(&Printer::pattern, BinaryPattern(node).left(), place.left(Precedence::bit_or, Precedence::none));
    text(" | ");
    visit(&Printer::pattern, BinaryPattern(node).right(), place.right(above(Precedence::bit_or)));
  } else if (node->type == NODE_PIN) {
    pin(unwrap_statement(Fields<NODE_PIN>(node).nd_head()));
  } else if (CollectionPattern::matches(node)) {
    bracketed_pattern(CollectionPattern(node));
  } else if (is_any<NODE_ARRAY, NODE_ZARRAY>(node)) {
    // As `[...]`, an array would read back as a pattern, so `%w[...]` is tried even without its mark.
    if (!word_list(node)) array(node);
  } else {
    is_local_write(node) ? target(Target(node), place) : expression(node, place.right(Precedence::range));
  }
}

void Printer::pin(NODE* value) {
  const bool bare = VariableRead::matches(value) || is(value, NODE_NEWLINE);
  text(bare ? "^" : "^(");
  expression(value, kExpression);
  if (!bare) text(")");
}

void Printer::bracketed_pattern(CollectionPattern node) {
  std::string_view brackets = node.is_hash() ? "{}" : "[]";
  if (node.constant()) {
    expression(node.constant(), kPrimary);
    brackets = node.has(Mark::parens) ? "()" : "[]";
  }
  if (node.empty()) return text(brackets);
  const Cue inside = brackets == "{}" ? Cue::space : Cue::gap;
  open_brackets(brackets.substr(0, 1), inside);
  pattern_items(node, kArgument);
  close_brackets(brackets.substr(1), inside);
}

void Printer::pattern_items(CollectionPattern node, Place place) {
  if (node.is_hash()) {
    return comma_separated(node.pairs(), Cue::space,
                           [&](KeyValue pair, bool last) { pattern_pair(pair, last ? place : kArgument); });
  }
  for (auto rest = node.elements(); !rest.empty(); ++rest) {
    const PatternElement element = rest.front();
    const bool first = rest == node.elements();
    if (element.splat && element.node->has(Mark::synthetic) && rest.has_one() && !first) {
      text(",");
      return cue(Cue::open_end);
    }
    if (!first) comma(Cue::space);
    if (element.splat) {
      text("*");
      element.value ? visit(&Printer::target_node, element.value) : cue(Cue::open_end);
    } else {
      visit(&Printer::pattern, element.value, rest.has_one() ? place : kArgument);
    }
  }
}

void Printer::pattern_pair(KeyValue pair, Place place) {
  NODE* const key = pair.key();
  NODE* const value = pair.value();
  key ? label(Interpolated(key)) : text("**");
  if (!value) return cue(Cue::open_end);
  // `k:` alone sets the local `k`.
  if (key && value->has(Mark::synthetic) && Target(value).name() == LiteralValue(key).symbol())
    return visit(&Printer::declare, value);
  if (key) text(" ");
  visit(&Printer::pattern, value, place);
}

}  // namespace rubynode::internal
