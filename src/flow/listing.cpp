#include "flow/listing.hpp"

#include <algorithm>

#include "dump/ruby_literals.hpp"
#include "flow/passes.hpp"
#include "flow/planner.hpp"
#include "flow/queries.hpp"
#include "tree/walk.hpp"
#include "unparse/printer.hpp"

namespace rubynode::internal::flow {
namespace {

// Keeping nothing, it only makes the printer stay on one line.
class NoOriginals final : public Originals {
 public:
  bool keeps(NODE* /*node*/, Place /*place*/) override { return false; }
  void insert(NODE* /*node*/) override {}
};

void append_item(std::string& list, const char* separator, const std::string& item) {
  list.append(list.empty() ? "" : separator).append(item);
}

}  // namespace

bool has_own_line(const Step& step) {
  if (step.role == Role::operand || step.op == Op::nil) return false;
  return step.op != Op::literal || !step.node->has(Mark::synthetic);
}

std::string constant_text(const Constant& constant) {
  if (constant.kind == Constant::Kind::nil) return "nil";
  if (constant.kind != Constant::Kind::literal) return constant.truthy() ? "true" : "false";
  std::string text;
  if (const auto integer = constant.literal.integer()) ruby_literals::append_integer(text, *integer);
  if (constant.literal.symbol()) ruby_literals::append(text, constant.literal.symbol());
  if (constant.literal.literal()) ruby_literals::append(text, *constant.literal.literal());
  return text;
}

Listing::Listing(const Document& document, const Family& family, Index graph)
    : document_(document), family_(family), graph_(family.graphs[graph]), temporaries_(graph_.steps.size()) {
  Index count = 0;
  for (Index index = 0; index < size_of(graph_.steps); ++index) {
    const Step& step = graph_.steps[index];
    const bool temporary = step.role == Role::temporary && !is_access(step.op);
    if (temporary) temporaries_[index] = ++count;
    if (is_access(step.op) || (temporary && step.op != Op::part && step.op != Op::current)) {
      steps_[step.node] = index;
    }
  }
}

std::string Listing::name(Index definition) const {
  return ssa_name(family_, graph_.definitions[definition]);
}

std::string Listing::variable_name(const Step& step) const {
  const Access& access = graph_.accesses[step.b];
  return access.shown() == kNone ? std::string(access.name->text) : name(access.shown());
}

std::string Listing::temporary_name(Index step) const {
  return is_access(graph_.steps[step].op) ? variable_name(graph_.steps[step])
                                          : '%' + std::to_string(temporaries_[step]);
}

Listing::Line Listing::head_line(const Definition& definition) const {
  std::string code = ssa_name(family_, definition) + " = ";
  if (definition.kind == Definition::Kind::initial) return {code + "nil", ""};
  code += name_of(definition.kind);
  std::vector<Index> operands;
  for (const PhiOperand& operand : definition.operands.of(graph_.phi_operands)) {
    operands.push_back(operand.definition);
  }
  std::sort(operands.begin(), operands.end(), [this](Index left, Index right) {
    return graph_.definitions[left].number < graph_.definitions[right].number;
  });
  operands.erase(std::unique(operands.begin(), operands.end()), operands.end());
  std::string list;
  for (const Index operand : operands) append_item(list, ", ", name(operand));
  if (definition.origin != kNone) {
    list = ssa_name(family_, family_.graphs[graph_.parent].definitions[definition.origin]);
  }
  if (!list.empty()) code += '(' + list + ')';
  return {code, definition.constant.known() ? constant_text(definition.constant) : ""};
}

void Listing::add_to_note(Index index, std::string& note) const {
  const Step& step = graph_.steps[index];
  if (step.op == Op::write && graph_.accesses[step.b].defined != kNone && step.a != kNone) {
    const Constant& constant = graph_.definitions[graph_.accesses[step.b].defined].constant;
    if (constant.known() && graph_.steps[step.a].op != Op::literal) {
      append_item(note, "; ",
                  (step.role == Role::operand ? variable_name(step) + " = " : "") + constant_text(constant));
    }
  }
  if (step.op != Op::closure && step.op != Op::bare_super) return;
  std::string names;
  for (const Access& access : implied_reads(graph_, index)) {
    if (access.used != kNone) append_item(names, ", ", name(access.used));
  }
  if (!names.empty()) append_item(note, "; ", (step.op == Op::closure ? "captures " : "passes ") + names);
}

std::vector<Listing::Line> Listing::lines(const Block& block) {
  std::vector<Line> lines;
  for (const Index head : block.heads.of(graph_.heads)) lines.push_back(head_line(graph_.definitions[head]));
  std::string note;
  for (Index index = block.steps.begin; index < block.steps.end; ++index) {
    const Step& step = graph_.steps[index];
    if (step.op == Op::read && graph_.accesses[step.b].defined != kNone) {
      lines.push_back(
          {variable_name(step) + " = shared(" + name(graph_.accesses[step.b].used) + ')', "", index});
    }
    add_to_note(index, note);
    if (!has_own_line(step)) continue;
    const std::string target = temporaries_[index] > 0 ? temporary_name(index) + " = " : "";
    lines.push_back({target + step_text(index), std::exchange(note, {}), index});
  }
  return lines;
}

std::string Listing::operand_text(Index index) {
  if (index == kNone) return "...";
  return graph_.steps[index].role == Role::temporary ? temporary_name(index) : step_text(index);
}

std::string Listing::step_text(Index index) {
  const Step& step = graph_.steps[index];
  switch (step.op) {
    case Op::nil: return "nil";
    case Op::no: return "false";
    case Op::yes: return "true";
    case Op::part: return "part(" + operand_text(step.a) + ')';
    case Op::unpack: return targets_text(step.node) + " = part(" + operand_text(step.a) + ')';
    case Op::current: return print(copy_of(current_value(step.node)));
    case Op::result: return "result(" + std::string(name_of(step.node->type)) + ')';
    case Op::read: return variable_name(step);
    case Op::parameter: return variable_name(step) + " = parameter";
    case Op::write:
    case Op::default_value:
      if (step.role == Role::operand) break;
      return variable_name(step) + " = " + operand_text(step.a);
    default:
      if (is_merge(step.op)) return merge_text(step);
      if (is_test(step.op)) return "if " + test_text(step);
  }
  return print(copy_of(step.node));
}

std::string Listing::merge_text(const Step& step) {
  std::string list;
  for (const Index choice : Run{step.a, step.b}.of(graph_.choices)) {
    if (graph_.steps[choice].op != Op::jump) append_item(list, ", ", operand_text(choice));
  }
  return "phi(" + list + ')';
}

std::string Listing::test_text(const Step& step) {
  switch (step.op) {
    case Op::is_true: return operand_text(step.a);
    case Op::is_nil: return "nil?(" + operand_text(step.a) + ')';
    case Op::has_more: return "more?(" + operand_text(step.a) + ')';
    case Op::is_given: return "given?(" + std::string(step.node->u1.symbol()->text) + ')';
    case Op::rescues: return "rescues?(" + (step.a == kNone ? "StandardError" : operand_text(step.a)) + ')';
    case Op::rescues_any: return "rescues?(*" + operand_text(step.a) + ')';
    case Op::matches: {
      const std::string tested = (step.node->type == NODE_WHEN ? "*" : "") + operand_text(step.a);
      return step.b == kNone ? "any?(" + tested + ')'
                             : "matches?(" + tested + ", " + operand_text(step.b) + ')';
    }
    case Op::has_shape:
      if (step.node->type == NODE_LIT) {
        return "key?(" + print(copy_of(step.node)) + ", " + operand_text(step.b) + ')';
      }
      return (step.node->type == NODE_HSHPTN ? "hash?(" : "array?(") + operand_text(step.b) + ')';
    default: return "maybe?";
  }
}

std::string Listing::targets_text(NODE* targets) {
  NODE* const copy = copy_of(targets);
  if (copy->type == NODE_MASGN) return print(copy);
  std::string text = print(make(NODE_MASGN, make(NODE_ARRAY, copy, Slot::of_integer(1))));
  text.erase(text.rfind(','));
  return text;
}

std::string Listing::print(NODE* copy) {
  NoOriginals one_line;
  return Printer(document_, &one_line).print(copy, kStatement);
}

NODE* Listing::make(NodeType type, Slot u1, Slot u2, Slot u3) {
  return copies_.make<NODE>(type, Marks(), Range{}, u1, u2, u3);
}

Symbol Listing::symbol(std::string_view text) {
  return copies_.make<Name>(copies_.copy(text), 0U, document_.source.encoding());
}

NODE* Listing::copy_of(NODE* root) {
  std::vector<NODE*> pending;
  NODE* const copy = copy_one(root, true, pending);
  while (!pending.empty()) {
    NODE& parent = *pending.back();
    pending.pop_back();
    for (Slot* const slot : {&parent.u1, &parent.u2, &parent.u3}) {
      if (slot->node()) *slot = copy_one(slot->node(), false, pending);
    }
  }
  return copy;
}

NODE* Listing::copy_one(NODE* node, bool is_root, std::vector<NODE*>& pending) {
  // The statements before the last have lines of their own.
  node = last_statement(node);
  while (is(node, NODE_BEGIN) || is(node, NODE_ENSURE)) {
    node = last_statement((node->type == NODE_BEGIN ? node->u2 : node->u1).node());
  }
  if (!node || node->type == NODE_MATCH_REQUIRED) return make(NODE_NIL);

  NODE* const copy = copies_.make<NODE>(*node);
  copy->marks -= Mark::op_assign | Mark::step | Mark::captured | Mark::heredoc;
  if (const auto found = steps_.find(node); found != steps_.end()) {
    const Step& step = graph_.steps[found->second];
    if (is_access(step.op)) copy->u1 = symbol(variable_name(step));
    if (!is_root && step.role == Role::temporary) {
      const bool is_target = is_local_target(node) && node->u2.empty();
      return make(is_target ? NODE_LASGN : NODE_LVAR,
                  symbol(is_target ? "_" : temporary_name(found->second)));
    }
  }
  pending.push_back(copy);
  drop_body(*copy);
  return copy;
}

void Listing::drop_body(NODE& copy) {
  const auto dots = [this] { return make(NODE_LVAR, symbol("...")); };
  switch (copy.type) {
    case NODE_ITER:
    case NODE_LAMBDA:
      copy.marks -= Mark::keyword | Mark::parens;
      copy.u1 = {};
      copy.u2 = dots();
      break;
    case NODE_DEFN:
    case NODE_DEFS:
      copy.marks -= Mark::endless | Mark::parens;
      copy.u3 = make(NODE_SCOPE, {}, {}, dots());
      break;
    case NODE_CLASS:
    case NODE_MODULE:
    case NODE_SCLASS: copy.u2 = make(NODE_SCOPE, {}, {}, dots()); break;
    default: break;
  }
}

// The `h[k]` of `h[k] ||= v`.
NODE* Listing::current_value(NODE* assignment) {
  if (assignment->type == NODE_OP_CDECL) return assignment->u1.node();
  const NODE& rest = *assignment->u3.node();
  if (assignment->type != NODE_OP_ASGN1) return make(NODE_CALL, assignment->u1, rest.u1);
  return make(NODE_CALL, assignment->u1, names::index, is(rest.u2.node(), NODE_ZARRAY) ? Slot() : rest.u2);
}

}  // namespace rubynode::internal::flow
