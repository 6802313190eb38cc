// Expressions that are unlikely to do what they were meant to.

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "tree/views.hpp"
#include "tree/walk.hpp"
#include "warnings/literals.hpp"
#include "warnings/warnings.hpp"

namespace rubynode::internal {
namespace {

bool is_operator_call(const NODE* node, std::initializer_list<std::string_view> operators) {
  return is(node, NODE_CALL) && !node->has(Mark::dotted) &&
         std::ranges::find(operators, Call(node).name()->text) != operators.end();
}

bool is_ordering(const NODE* node) { return is_operator_call(node, {"<", "<=", ">", ">="}); }

// What the statement is, if it only gives a value.
std::optional<std::string> as_mere_value(const NODE& node) {
  switch (node.type) {
    case NODE_DVAR:
      if (Fields<NODE_DVAR>(node).nd_vid() == names::it) return std::nullopt;
      [[fallthrough]];
    case NODE_LVAR:
    case NODE_GVAR:
    case NODE_IVAR:
    case NODE_CVAR:
    case NODE_NTH_REF:
    case NODE_BACK_REF: return "a variable";
    case NODE_CONST:
    case NODE_COLON2:
    case NODE_COLON3: return "a constant";
    case NODE_LIT:
    case NODE_STR:
    case NODE_DSTR:
    case NODE_DREGX:
    case NODE_DREGX_ONCE:
    case NODE_ENCODING: return "a literal";
    case NODE_DOT2:
    case NODE_DOT3: return "a range";
    case NODE_DEFINED: return "'defined?'";
    case NODE_SELF:
    case NODE_NIL:
    case NODE_TRUE:
    case NODE_FALSE: return '\'' + std::string(name_of(node.type)) + '\'';
    default:
      if (!is_ordering(&node) && !is_operator_call(&node, {"+", "-", "*", "/", "%", "**", "|", "^", "&", "+@",
                                                           "-@", "==", "!=", "<=>"}))
        return std::nullopt;
      return '\'' + std::string(Call(node).name()->text) + '\'';
  }
}

// The value that a condition assigns to a plain variable or to several.
const NODE* assigned_value(const NODE* node) {
  const bool is_plain = is_any<NODE_LASGN, NODE_DASGN, NODE_DASGN_CURR, NODE_GASGN, NODE_IASGN, NODE_CVASGN,
                               NODE_CVDECL, NODE_MASGN>(node) ||
                        (is(node, NODE_CDECL) && !Fields<NODE_CDECL>(node).nd_else());
  if (!is_plain || node->has(Mark::op_assign)) return nullptr;
  const NODE* const value = node->u2.node();
  return is_any<NODE_SVALUE, NODE_TO_ARY>(value) ? value->u1.node() : value;
}

class ExpressionWarner {
 public:
  explicit ExpressionWarner(Document& document)
      : source_(document.source), heredocs_(document.heredocs), diagnostics_(document.diagnostics) {}

  void look_at(NODE& node) {
    switch (node.type) {
      case NODE_BLOCK:
        return statement_before(first_statement(&node), first_statement(after_first_statement(&node)));
      case NODE_BEGIN: return ensure_clause(Begin(&node));
      case NODE_DEFN:
      case NODE_DEFS: return ensure_clause(Begin::of_body(MethodDefinition(node).body()));
      case NODE_IF:
      case NODE_WHILE:
      case NODE_UNTIL:
      case NODE_GUARD: return condition(node.u1.node(), Use::condition);
      case NODE_NOT: return condition(PrefixOperator(node).operand(), Use::negated);
      case NODE_HASH:
      case NODE_KWARGS: return keys(node);
      case NODE_WHEN: return when_values(node);
      case NODE_CALL: return comparison(node);
      case NODE_LIT: return number(node);
      case NODE_NTH_REF: return reference(node);
      default: return;
    }
  }

  // The value of a body's last statement is dropped too.
  void drop_value_of(NODE* body) {
    if (body) drop_value(is(body, NODE_BLOCK) ? Items(body).back() : body);
  }

 private:
  enum class Use : std::uint8_t { condition, flip_flop, negated };

  [[nodiscard]] std::string line_of(const NODE& node) const {
    return std::to_string(source_.line(node.range.begin));
  }

  // Ruby treats a symbol that a heredoc's body interrupts like one with interpolation.
  [[nodiscard]] bool is_symbol_in_parts(const NODE& node) const {
    if (node.type != NODE_LIT || !LiteralValue(node).symbol()) return false;
    const auto later = std::ranges::lower_bound(heredocs_, node.range.begin, {},
                                                [](const Heredoc& heredoc) { return heredoc.opener.begin; });
    return later != heredocs_.begin() && later[-1].body.begin > node.range.begin &&
           later[-1].body.begin < node.range.end;
  }

  void drop_value(NODE* statement) {
    if (!is(statement, NODE_NEWLINE)) return;
    const NODE* const inner = unwrap_statement(statement);
    if (is_symbol_in_parts(*inner)) return;
    if (const auto what = as_mere_value(*inner))
      diagnostics_.warn(Warning::unused_value, inner->range, *what);
  }

  void statement_before(NODE* statement, const NODE* next) {
    if (!next) return;
    drop_value(statement);
    if (Jump::matches(unwrap_statement(statement)))
      diagnostics_.warn(Warning::unreachable_statement, next->range);
  }

  void ensure_clause(const Begin& body) { drop_value_of(body.ensure_body()); }

  void condition(NODE* test, Use use) {
    for (std::vector<std::pair<NODE*, Use>> pending = {{test, use}}; !pending.empty();) {
      const auto [part, part_use] = pending.back();
      pending.pop_back();
      if (is_any<NODE_AND, NODE_OR, NODE_FLIP2, NODE_FLIP3>(part)) {
        const Use inner = LogicalChain::matches(part) ? Use::condition : Use::flip_flop;
        for (NODE* const side : ChildNodes(*part)) pending.emplace_back(side, inner);
      } else if (is(part, NODE_NEWLINE)) {
        pending.emplace_back(sole_statement(Parentheses(part).body()), part_use);
      } else if (is(part, NODE_BEGIN)) {
        pending.emplace_back(sole_statement(Begin(part).body()), part_use);
      } else if (const NODE* const value = assigned_value(part)) {
        if (is_made_of_literals(*value))
          diagnostics_.warn(Warning::literal_assigned_in_condition, value->range);
      } else if (part) {
        tested_literal(*part, part_use);
      }
    }
  }

  void tested_literal(const NODE& node, Use use) {
    const auto warn = [&](std::string_view message) {
      diagnostics_.warn(Warning::literal_in_condition, node.range, message);
    };
    if (use == Use::negated) return;
    if (node.type == NODE_MATCH || (RegexpMatch::matches(&node) && RegexpMatch(node).is_implicit()))
      return warn("a regexp as a condition is matched against '$_'");
    if (use == Use::flip_flop && is(&node, NODE_LIT) && LiteralValue(node).small_integer())
      return warn("an integer in a flip-flop is compared with '$.'");
    if (is_any<NODE_LIT, NODE_STR, NODE_DSTR, NODE_DSYM, NODE_ENCODING>(&node))
      warn("a literal as a condition is always true");
  }

  // The keys of `**{...}` count as keys of the hash around it.
  void keys(const NODE& hash) {
    if (merged_.contains(&hash)) return;
    std::unordered_map<std::string, const NODE*> seen;
    for (std::vector<Pairs> open = {HashLiteral(hash).pairs()}; !open.empty();) {
      if (open.back().empty()) {
        open.pop_back();
        continue;
      }
      const KeyValue pair = *open.back();
      ++open.back();
      if (!pair.key() && is(pair.value(), NODE_HASH)) {
        merged_.insert(pair.value());
        open.push_back(HashLiteral(pair.value()).pairs());
      } else if (const auto identity = identity_of(pair.key())) {
        if (const NODE* const earlier = std::exchange(seen[*identity], pair.key()))
          diagnostics_.warn(Warning::duplicate_key, earlier->range, line_of(*pair.key()));
      }
    }
  }

  void when_values(NODE& first) {
    if (merged_.contains(&first) || !is(first.u1.node(), NODE_ARRAY)) return;
    std::unordered_map<std::string, const NODE*> seen;
    for (const When clause : Chain<When>(&first)) {
      merged_.insert(clause.node());
      for (const WhenTest test : clause.tests()) {
        if (test.splat) {
          merged_.insert(test.node);
        } else if (const auto identity = identity_of(test.value)) {
          const auto [earlier, is_new] = seen.emplace(*identity, test.value);
          if (!is_new)
            diagnostics_.warn(Warning::duplicate_when, test.value->range, line_of(*earlier->second));
        }
      }
    }
  }

  void comparison(const NODE& node) {
    if (!is_ordering(&node) || !is_ordering(Call(node).receiver())) return;
    const std::string_view sign = Call(node).name()->text;
    const auto begin =
        static_cast<std::uint32_t>(source_.text().find(sign, Call(node).receiver()->range.end));
    diagnostics_.warn(Warning::chained_comparison, {begin, begin + static_cast<std::uint32_t>(sign.size())});
  }

  void number(const NODE& node) {
    const Literal* const literal = LiteralValue(node).literal();
    if (literal && literal->kind == Literal::Kind::real && std::isinf(literal->real()))
      diagnostics_.warn(Warning::float_out_of_range, node.range);
  }

  void reference(const NODE& node) {
    constexpr std::int64_t kLastGroup = (1 << 30) - 1;
    // A number that does not fit is stored as 0.
    if (const std::int64_t group = node.u2.raw(); group == 0 || group > kLastGroup)
      diagnostics_.warn(Warning::reference_out_of_range, node.range);
  }

  const Source& source_;
  const std::vector<Heredoc>& heredocs_;
  Diagnostics& diagnostics_;
  // Hashes and `when` clauses that were looked at as part of another.
  std::unordered_set<const NODE*> merged_;
};

}  // namespace

void warn_of_expressions(Document& document) {
  ExpressionWarner warner(document);
  const ProgramParts program(document.root, document.begin_blocks);
  for (NODE* const part : {program.begin_blocks, program.body})
    walk(part, [&](NODE& node) { warner.look_at(node); });
  warner.drop_value_of(program.body);
}

}  // namespace rubynode::internal
