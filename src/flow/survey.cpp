#include "flow/survey.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "tree/walk.hpp"

namespace rubynode::internal::flow {
namespace {

std::string_view text_of(Slot slot) {
  if (slot.symbol()) return slot.symbol()->text;
  return slot.literal() ? slot.literal()->text : "";
}

// Of a symbol or a string.
std::string_view spelled_by(const NODE* node) {
  return is(node, NODE_LIT) || is(node, NODE_STR) ? text_of(node->u1) : "";
}

std::string_view first_argument(const NODE& call) {
  const NODE* list = call.u3.node();
  while (is(list, NODE_ARGSCAT) || is(list, NODE_ARGSPUSH)) list = list->u1.node();
  return is(list, NODE_ARRAY) ? spelled_by(list->u1.node()) : "";
}

bool is_named_call(const NODE& node) {
  return node.type == NODE_CALL || node.type == NODE_FCALL || node.type == NODE_VCALL ||
         node.type == NODE_QCALL;
}

// With a block in place of a string, these see no locals.
bool evaluates(std::string_view name) {
  return name == "eval" || name == "instance_eval" || name == "class_eval" || name == "module_eval";
}

// A continuation runs a part of the scope again, with the locals as they are by then.
bool reflects(std::string_view name) {
  return name == "binding" || name == "local_variables" || name == "callcc" || name == "debugger" ||
         name == "byebug";
}

bool takes_method_name(std::string_view name) {
  return name == "send" || name == "__send__" || name == "public_send" || name == "method" ||
         name == "public_method" || name == "instance_method";
}

bool defines_by_name(std::string_view name) {
  return name == "define_method" || name == "define_singleton_method" || name == "alias_method";
}

std::string_view constant_name(const NODE* node) {
  if (is(node, NODE_CONST)) return text_of(node->u1);
  return is(node, NODE_COLON2) || is(node, NODE_COLON3) ? text_of(node->u2) : "";
}

// Thread#raise and Fiber#raise return.
bool redefines_raise(const NODE& node) {
  switch (node.type) {
    case NODE_DEFN:
    case NODE_DEFS: return text_of(node.u2) == "raise";
    case NODE_ALIAS: return spelled_by(node.u1.node()) == "raise";
    case NODE_CLASS: {
      const std::string_view base = constant_name(node.u3.empty() ? node.u1.node() : node.u3.node());
      return base == "Thread" || base == "Fiber";
    }
    default:
      return is_named_call(node) && defines_by_name(text_of(node.u2)) && first_argument(node) == "raise";
  }
}

bool renames_reflection(const NODE& node) {
  std::string_view old_name;
  if (node.type == NODE_ALIAS) old_name = spelled_by(node.u2.node());
  if (is_named_call(node) && text_of(node.u2) == "alias_method" && is(node.u3.node(), NODE_ARRAY)) {
    for (const NODE* const argument : Items(node.u3.node())) old_name = spelled_by(argument);
  }
  return evaluates(old_name) || old_name == "binding";
}

// The local in `block.binding`.
Symbol asked_for_binding(const NODE& call) {
  if (call.type == NODE_FCALL || call.type == NODE_VCALL) return nullptr;
  const NODE* const receiver = call.u1.node();
  const std::string_view name = text_of(call.u2);
  const bool asks = (takes_method_name(name) ? first_argument(call) : name) == "binding";
  return asks && (is(receiver, NODE_LVAR) || is(receiver, NODE_DVAR)) ? receiver->u1.symbol() : nullptr;
}

bool freezes_strings(const Document& document) {
  bool frozen = false;
  for (const auto& [key, value] : document.magic_comments) {
    if (key == MagicComment::Key::frozen_string_literal) frozen = document.source.text(value) == "true";
  }
  return frozen;
}

}  // namespace

void Survey::add(const Document& document) {
  frozen_strings = freezes_strings(document);
  bool names_erb = false;
  bool renders = false;
  std::vector<Symbol> block_parameters;
  std::vector<Symbol> asked;
  const auto look_at = [&](const NODE& node) {
    defines_raise = defines_raise || redefines_raise(node);
    opens_all = opens_all || renames_reflection(node);
    const std::string_view constant = constant_name(&node);
    opens_program = opens_program || constant == "TOPLEVEL_BINDING";
    names_erb = names_erb || constant == "ERB";
    if (node.type == NODE_BLOCK_ARG) block_parameters.push_back(node.u1.symbol());
    if (!is_named_call(node)) return;
    renders = renders || (node.u3.empty() && (text_of(node.u2) == "result" || text_of(node.u2) == "run"));
    if (const Symbol local = asked_for_binding(node)) asked.push_back(local);
  };
  for (NODE* const root : {document.root, document.begin_blocks}) walk(root, look_at);

  opens_program = opens_program || (names_erb && renders);
  if (asked.empty()) return;
  std::sort(asked.begin(), asked.end());
  for (const Symbol name : block_parameters) {
    opens_blocks = opens_blocks || std::binary_search(asked.begin(), asked.end(), name);
  }
}

bool opens_scope(const NODE& node) {
  if (!is_named_call(node)) return false;
  const std::string_view name = text_of(node.u2);
  if (node.u3.empty()) return reflects(name);
  if (!takes_method_name(name)) return evaluates(name);
  return evaluates(first_argument(node)) || reflects(first_argument(node));
}

bool is_raise(const NODE& call) {
  if (!is_named_call(call) || text_of(call.u2) != "raise") return false;
  return call.type == NODE_FCALL || call.type == NODE_VCALL ||
         (call.type == NODE_CALL && !is(call.u1.node(), NODE_COLON2) &&
          constant_name(call.u1.node()) == "Kernel");
}

}  // namespace rubynode::internal::flow
