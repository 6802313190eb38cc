#include "flow/cfg/file_facts.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <unordered_map>

#include "tree/views/definitions.hpp"
#include "tree/views/literals.hpp"
#include "tree/views/variables.hpp"
#include "tree/walk.hpp"

namespace rubynode::internal::flow {
namespace {

constexpr std::array<std::string_view, 6> kNeverReturn = {"raise", "fail", "exit", "exit!", "abort", "throw"};
constexpr unsigned kAllNames = ~0U;

unsigned bit_of(std::string_view name) {
  const auto found = std::find(kNeverReturn.begin(), kNeverReturn.end(), name);
  return found == kNeverReturn.end() ? 0 : 1U << (found - kNeverReturn.begin());
}

// What a well-known method does.
enum class Effect : std::uint8_t {
  unknown,
  none,
  evaluates,
  reflects,
  calls_by_name,
  defines_first,
  defines_each
};

Effect effect_of(std::string_view name) {
  static const auto kEffects = [] {
    std::unordered_map<std::string_view, Effect> effects;
    const auto add = [&](Effect effect, std::initializer_list<std::string_view> names) {
      for (const std::string_view one : names) effects.emplace(one, effect);
    };
    add(Effect::none,
        {"attr_writer", "catch", "throw", "p", "pp", "print", "puts", "private", "public", "respond_to?"});
    add(Effect::evaluates, {"eval", "instance_eval", "class_eval", "module_eval"});
    // A continuation runs a part of the scope again, with the locals as they are by then.
    add(Effect::reflects, {"binding", "local_variables", "callcc", "debugger", "byebug"});
    add(Effect::calls_by_name,
        {"send", "__send__", "public_send", "method", "public_method", "instance_method"});
    add(Effect::defines_first, {"define_method", "define_singleton_method", "alias_method"});
    // After `undef_method`, a call goes to `method_missing`.
    add(Effect::defines_each,
        {"attr", "attr_reader", "attr_accessor", "delegate", "instance_delegate", "single_delegate",
         "def_delegator", "def_instance_delegator", "def_single_delegator", "def_delegators",
         "def_instance_delegators", "def_single_delegators", "undef_method"});
    return effects;
  }();
  const auto found = kEffects.find(name);
  return found == kEffects.end() ? Effect::unknown : found->second;
}

bool is_named_call(const NODE* node) { return is_any<NODE_CALL, NODE_FCALL, NODE_VCALL, NODE_QCALL>(node); }

std::string_view spelled_by(const NODE* node) {
  return is_any<NODE_LIT, NODE_STR>(node) ? LiteralValue(node).text() : "";
}

std::string_view constant_name(const NODE* node) {
  return ConstantPath::matches(node) ? ConstantPath(node).name()->text : "";
}

bool is_kernel(const NODE* node) { return !is(node, NODE_COLON2) && constant_name(node) == "Kernel"; }

// The names that a subclass of this class does not get from Kernel. Thread#raise returns, and the others send
// what they lack to `method_missing`.
unsigned replaced_in(std::string_view base) {
  if (base == "Thread" || base == "Fiber") return bit_of("raise") | bit_of("exit");
  return base == "BasicObject" || base == "Delegator" || base == "SimpleDelegator" ? kAllNames : 0;
}

// A bit for each name that is a word of the text. `exit` stands for `exit!` too, as in "#{name}!".
unsigned words_in(std::string_view text) {
  unsigned bits = 0;
  const auto is_letter = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
  for (auto end = text.begin(), word = end;
       (word = std::find_if(end, text.end(), is_letter)) != text.end();) {
    end = std::find_if_not(word, text.end(), is_letter);
    bits |= bit_of({word, end});
  }
  return (bits & bit_of("exit")) != 0 ? bits | bit_of("exit!") : bits;
}

// Looks at each node of one document.
struct FactFinder {
  // Outside instance methods, this adds them to `methods` and does not enter them. Inside, that is null.
  void look_below(NODE* root, std::vector<NODE*>* methods) {
    for (pending.push_back(root); !pending.empty();) {
      NODE* const node = unwrap(pending.back());
      pending.pop_back();
      if (!node) continue;
      if (!is_any<NODE_ARRAY, NODE_BLOCK>(node)) look_at(node, !methods);
      if (methods && node->type == NODE_DEFN) {
        methods->push_back(node);
      } else {
        for (NODE* const child : ChildNodes(*node)) pending.push_back(child);
      }
    }
  }

  void look_at(const NODE* node, bool in_method) {
    if (is_named_call(node)) {
      look_at_call(Call(node), in_method);
    } else if (ConstantPath::matches(node)) {
      const std::string_view name = constant_name(node);
      facts.opens_program |= name == "TOPLEVEL_BINDING";
      names_erb |= name == "ERB";
      computes_names |= name == "OpenStruct";
      kernel_mentions += name == "Kernel" ? 1 : 0;
    } else if (MethodDefinition::matches(node)) {
      facts.redefined |= bit_of(MethodDefinition(node).name()->text);
    } else if (node->type == NODE_CLASS) {
      const ClassDefinition type(node);
      facts.redefined |= replaced_in(constant_name(type.superclass() ? type.superclass() : type.subject()));
    } else if (node->type == NODE_ALIAS) {
      define(Fields<NODE_ALIAS>(node).nd_new());
      note_alias_of(Fields<NODE_ALIAS>(node).nd_old());
    } else if (node->type == NODE_UNDEF) {
      define(Fields<NODE_UNDEF>(node).nd_mid());
    } else if (node->type == NODE_CDECL && Assignment(node).target().name()) {
      if (Assignment(node).target().name()->text == "Kernel") facts.redefined_on_kernel = kAllNames;
    } else if (node->type == NODE_BLOCK_ARG) {
      block_parameters.insert(Fields<NODE_BLOCK_ARG>(node).nd_vid());
    }
  }

  void look_at_call(const Call& call, bool in_method) {
    const std::string_view name = call.name()->text;
    const std::string_view receiver = constant_name(call.receiver());
    if (receiver == "Kernel" && bit_of(name) != 0) --kernel_mentions;
    if (name == "binding") note_binding_of(call.receiver());
    if (!call.has_arguments()) {
      renders |= name == "result" || name == "run";
      return;
    }
    Effect effect = effect_of(name);
    if ((receiver == "Struct" && name == "new") || (receiver == "Data" && name == "define"))
      effect = Effect::defines_each;
    if (name == "DelegateClass") facts.redefined = kAllNames;
    // Outside instance methods, a call such as `let(:exit)` may be another file's way to define one.
    const bool may_be_macro =
        effect == Effect::unknown && !in_method && (!call.receiver() || is(call.receiver(), NODE_SELF));
    if (effect == Effect::unknown && !may_be_macro && receiver != "Class") return;
    look_at_arguments(call, effect, may_be_macro);
  }

  void look_at_arguments(const Call& call, Effect effect, bool may_be_macro) {
    std::string_view name = call.name()->text;
    const ArgumentList arguments = call.arguments();
    if (name == "new" || name == "refine")
      facts.redefined |= replaced_in(constant_name(arguments.front().value));
    auto argument = arguments.begin();
    if (effect == Effect::calls_by_name) {
      effect = effect_of(name = spelled_by((*argument).value));
      if (name == "binding") note_binding_of(call.receiver());
      computes_names |= ++argument == arguments.end() && effect >= Effect::defines_first;
    }
    computes_names |= effect == Effect::evaluates;
    if (name == "alias_method") note_alias_of(arguments.back().value);
    for (; argument != arguments.end(); ++argument) {
      const NODE* const value = (*argument).value;
      if (effect >= Effect::defines_first || (may_be_macro && is_symbol(value))) define(value);
      if (effect == Effect::defines_first) break;
    }
  }

  // `delegate a: :@b` names methods by its keys.
  void define(const NODE* name) {
    if (!HashLiteral::matches(name)) return define_one(name);
    for (const KeyValue pair : HashLiteral(name).pairs()) define_one(pair.key());
  }
  void define_one(const NODE* name) {
    facts.redefined |= bit_of(spelled_by(name));
    computes_names |= !is_any<NODE_LIT, NODE_STR, NODE_TRUE, NODE_FALSE>(name);
  }
  void note_alias_of(const NODE* old_name) {
    const Effect effect = effect_of(spelled_by(old_name));
    facts.opens_all |= effect == Effect::evaluates || spelled_by(old_name) == "binding";
    computes_names |= effect >= Effect::defines_first;
  }
  void note_binding_of(const NODE* receiver) {
    if (is_local_read(receiver)) asked_for_binding.push_back(VariableRead(receiver).name());
  }

  FileFacts& facts;
  std::vector<NODE*> pending = {};
  // It defines methods whose names are not written in place. Any symbol or string may then be one.
  bool computes_names = false;
  // Those other than in `Kernel.raise` and its kin.
  int kernel_mentions = 0;
  bool names_erb = false;
  bool renders = false;
  std::set<Symbol> block_parameters = {};
  std::vector<Symbol> asked_for_binding = {};
};

}  // namespace

void FileFacts::add(const Document& document) {
  frozen_strings = false;
  for (const auto& [key, value] : document.magic_comments) {
    if (key == MagicComment::Key::frozen_string_literal)
      frozen_strings = document.source.text(value) == "true";
  }
  FactFinder finder = {*this};
  std::vector<NODE*> methods;
  finder.look_below(document.root, &methods);
  finder.look_below(document.begin_blocks, &methods);
  for (NODE* const method : methods) finder.look_below(MethodDefinition(method).scope(), nullptr);
  opens_program |= finder.names_erb && finder.renders;
  for (const Symbol local : finder.asked_for_binding)
    opens_closures |= finder.block_parameters.contains(local);

  if (!finder.computes_names && finder.kernel_mentions == 0) return;
  unsigned spelled = 0;
  for (NODE* const root : {document.root, document.begin_blocks}) {
    walk(root, [&](const NODE& node) {
      spelled |= LiteralValue::matches(&node) ? words_in(LiteralValue(node).text()) : 0;
    });
  }
  if (finder.computes_names) redefined |= spelled;
  if (finder.kernel_mentions > 0) redefined_on_kernel |= redefined | spelled;
}

bool FileFacts::never_returns(const Call& call) const {
  if (!is_named_call(call.node()) || (call.receiver() && !is_kernel(call.receiver()))) return false;
  return (bit_of(call.name()->text) & ~(call.receiver() ? redefined_on_kernel : redefined)) != 0;
}

bool opens_scope(const NODE* node) {
  if (!is_named_call(node)) return false;
  const Call call(node);
  const Effect effect = effect_of(call.name()->text);
  // With a block in place of a string, `instance_eval` and its kin see no locals.
  if (!call.has_arguments()) return effect == Effect::reflects;
  if (effect != Effect::calls_by_name) return effect == Effect::evaluates;
  const Effect called = effect_of(spelled_by(call.arguments().front().value));
  return called == Effect::evaluates || called == Effect::reflects;
}

}  // namespace rubynode::internal::flow
