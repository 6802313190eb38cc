#include "builder/templates/user_code.hpp"

#include <algorithm>

#include "builder/names.hpp"
#include "tree/views.hpp"

namespace rubynode::internal {
namespace {

using TemplateScope = RuleTemplate::Scope;

const TemplateScope* common_scope(const TemplateScope* one, const TemplateScope* other) {
  for (; one; one = one->outer) {
    for (const TemplateScope* around = other; around; around = around->outer) {
      if (around == one) return one;
    }
  }
  return other;
}

bool is_implicit_parameter(Symbol name) { return name == names::it || parameter_number(name) != 0; }

// `-> { }` or `lambda { }`, from which `return` returns.
bool is_lambda(const NODE& block) {
  const NODE* const call = block.u3.node();
  return block.type == NODE_LAMBDA || (is(call, NODE_FCALL) && call->u2.symbol()->text == "lambda");
}

}  // namespace

UserCode::UserCode(Builder& build, const RuleTemplate& code, std::initializer_list<TemplateValue> values,
                   Range range)
    : build_(build),
      scopes_(build.scopes_),
      template_(code),
      values_(values),
      sites_left_(values.size()),
      times_taken_(values.size()),
      range_(range),
      scope_(&code.top()) {
  for (TemplateValue& value : values_) {
    if (value.growing.head) {
      value.is_list = !is_any<NODE_BLOCK, NODE_NEWLINE>(value.growing.head);
      value.node = value.is_list ? Builder::list(value.growing) : build.body(value.growing);
    }
    value.node = unwrap_statement(value.node);
  }
  for (const RuleTemplate::Site& site : code.sites()) {
    ++sites_left_[site.value];
    may_rebind_ |= site.is_assigned || site.scope != scope_;
  }
  if (may_rebind_) find_homes();
}

Symbol UserCode::name_of(std::size_t value) const {
  const NODE* const node = values_[value].node;
  if (!node) return values_[value].word.name;
  if (node->type == NODE_VCALL) return node->u2.symbol();
  const bool is_target = is_any<NODE_LASGN, NODE_DASGN, NODE_DASGN_CURR, NODE_IASGN, NODE_GASGN, NODE_CVASGN,
                                NODE_CVDECL, NODE_CDECL>(node) &&
                         node->u2.empty();
  return is_target || VariableRead::matches(node) || is_any<NODE_CONST, NODE_LIT>(node) ? node->u1.symbol()
                                                                                        : nullptr;
}

// Where the locals go

void UserCode::find_homes() {
  close_parameter_scope();
  const std::vector<Scopes::Declared> recent = scopes_.declared_since(range_.begin);
  for (const auto [name, offset] : recent) {
    if (is_in_a_value(offset) && introduced_.try_emplace(name).second) introduced_names_.push_back(name);
  }
  for (const RuleTemplate::Site& site : template_.sites()) {
    const Symbol name = name_of(site.value);
    if (std::ranges::count(site.scope->binders, site.value) > 0) {
      parameters_[site.scope].insert(name);
      for (const NODE* const leaf : leaves_of_parameters(values_[site.value].node))
        parameters_[site.scope].insert(leaf->u1.symbol());
    } else if (site.is_assigned && name && is_local_name(name) && !scopes_.find(name) &&
               introduced_.try_emplace(name).second) {
      introduced_names_.push_back(name);
    }
  }
  for (const RuleTemplate::Site& site : template_.sites()) note_uses(site);
  move_declarations(recent);
}

// A parameter list can only be read in a scope of its own. The template's scope takes the place of that.
void UserCode::close_parameter_scope() {
  const bool takes_list = std::ranges::any_of(template_.sites(), [this](const RuleTemplate::Site& site) {
    const TemplateValue& value = values_[site.value];
    return std::ranges::count(site.scope->binders, site.value) > 0 &&
           (value.is_list || is(value.node, NODE_PARAMS) || (!value.node && !value.word.name));
  });
  if (!takes_list || scopes_.current().kind != Scopes::Kind::block || scopes_.current().begin <= range_.begin)
    return;
  for (const Scopes::Declared local : scopes_.declared_since(std::nullopt)) {
    if (introduced_.try_emplace(local.name).second) introduced_names_.push_back(local.name);
  }
  scopes_.close();
  is_written_as_block_ = true;
}

void UserCode::note_uses(const RuleTemplate::Site& site) {
  const TemplateValue& value = values_[site.value];
  const Symbol name = name_of(site.value);
  if (name && (site.is_assigned || !value.node)) note_use(name, site.scope, site.is_assigned);
  for (NODE* const code : {value.node, value.block}) {
    for (const LooseEnds::Use& use : loose_ends_of(code).uses) {
      if (!use.is_blocks_own && !is_any<NODE_VCALL, NODE_FCALL>(use.node))
        note_use(use.name, site.scope, is_local_write(use.node));
    }
  }
}

void UserCode::note_use(Symbol name, const Scope* scope, bool is_assignment) {
  const auto found = introduced_.find(name);
  if (found == introduced_.end() || is_parameter(name, scope)) return;
  found->second.home = common_scope(found->second.home, scope);
  found->second.is_assigned |= is_assignment;
}

void UserCode::move_declarations(const std::vector<Scopes::Declared>& recent) {
  const auto stays = [this](Symbol name) {
    const auto found = introduced_.find(name);
    return found == introduced_.end() || (found->second.is_assigned && found->second.home == scope_);
  };
  if (!std::ranges::all_of(recent, stays, &Scopes::Declared::name)) {
    scopes_.take_back(recent.size());
    for (const auto [name, offset] : recent) {
      if (stays(name)) scopes_.declare_at(name, offset);
    }
  }
  for (const Symbol name : introduced_names_) {
    if (stays(name) && !scopes_.find(name)) scopes_.declare_at(name, range_.begin);
  }
}

bool UserCode::is_in_a_value(std::uint32_t offset) const {
  const Range here = {offset, offset + 1};
  return std::ranges::any_of(values_, [here](const TemplateValue& value) {
    return (value.node ? value.node->range : value.word.range).contains(here) ||
           (value.block && value.block->range.contains(here));
  });
}

bool UserCode::is_parameter(Symbol name, const Scope* scope) const {
  for (; scope; scope = is(scope->node, NODE_SCOPE) ? nullptr : scope->outer) {
    const auto found = parameters_.find(scope);
    if (found != parameters_.end() && found->second.contains(name)) return true;
  }
  return false;
}

void UserCode::enter(const Scope& scope) {
  scope_ = &scope;
  for (const Symbol name : introduced_names_) {
    const Introduced& local = introduced_.at(name);
    if (local.is_assigned && local.home == &scope) scopes_.declare(name);
  }
}

// Putting the code in its place

Arguments UserCode::take(std::size_t value) {
  const TemplateValue& taken = values_[value];
  if (++times_taken_[value] == 2) {
    for (NODE* const code : {taken.node, taken.block}) refuse_heredocs(code);
  }
  if (sites_left_[value] <= 1) return {taken.node, taken.block};
  --sites_left_[value];
  return {copy_of(taken.node), copy_of(taken.block)};
}

// A second body would give every later line another number.
void UserCode::refuse_heredocs(NODE* code) {
  for (std::vector<NODE*> pending = {code}; !pending.empty();) {
    const NODE* const node = pending.back();
    pending.pop_back();
    if (!node) continue;
    if (node->has(Mark::heredoc))
      return build_.refuse(
          node->range, "a heredoc cannot stand in code that is written twice; assign it to a local first");
    pending.insert(pending.end(),
                   {has_chain_link(*node) ? nullptr : node->u3.node(), node->u2.node(), node->u1.node()});
  }
}

NODE* UserCode::copy_of(NODE* code) {
  // Copies of copies double at each level.
  constexpr std::size_t kCopiesPerByte = 16;
  constexpr std::size_t kCopiesForAnySource = 100'000;
  Document& document = build_.document_;
  Slot root = code;
  for (std::vector<Slot*> pending = {&root}; !pending.empty();) {
    Slot& slot = *pending.back();
    pending.pop_back();
    if (!slot.node()) continue;
    if (++build_.copied_nodes_ > kCopiesForAnySource + kCopiesPerByte * document.source.text().size()) {
      build_.error(Error::nested_too_deeply, range_);
      return build_.node(NODE_ERROR, range_);
    }
    NODE* const copy = document.arena.make<NODE>(*slot.node());
    if (has_chain_link(*copy)) copy->u3 = {};
    slot = copy;
    pending.insert(pending.end(), {&copy->u1, &copy->u2, &copy->u3});
  }
  return root.node();
}

NODE* UserCode::settle(NODE* code) {
  if (!may_rebind_) return code;
  const LooseEnds ends = loose_ends_of(code);
  for (const LooseEnds::Use& use : ends.uses) settle(use);
  for (const NODE* const exit : ends.exits) check_exit(*exit);
  for (NODE* const flip_flop : ends.flip_flops) {
    const auto index = static_cast<std::size_t>(flip_flop->u3.raw() - LocalTable::kFirstIndex);
    if (index >= scopes_.table().size() || scopes_.table()[index])
      flip_flop->u3 = Slot::of_integer(LocalTable::kFirstIndex + scopes_.reserve(nullptr));
  }
  return code;
}

void UserCode::settle(const LooseEnds::Use& use) {
  if (is_any<NODE_VCALL, NODE_FCALL>(use.node)) return settle_call(use);
  if (use.is_blocks_own && !is_parameter(use.name, scope_)) return;
  if (const auto local = scopes_.find(use.name)) return make_local(use, *local);
  if (introduced_.contains(use.name) && !introduced_.at(use.name).is_assigned) {
    // Only its being a parameter elsewhere had made it a local: the last `x` of `[1 for x in x]`.
    *use.node = {NODE_VCALL, use.node->marks, use.node->range, {}, use.name, {}};
  } else if (scope_->node) {
    refuse(use.node->range, use.name->text, is_implicit_parameter(use.name) ? "block" : "method or class");
  }
}

void UserCode::settle_call(const LooseEnds::Use& use) {
  NODE& call = *use.node;
  const auto local =
      is_parameter(use.name, scope_) || assigned_.contains(use.name) ? scopes_.find(use.name) : std::nullopt;
  if (call.type == NODE_FCALL) {
    const std::string_view operand = build_.written(call.u3.node()->range);
    if (!local || operand.find_first_of("-+*&[/%<:?") != 0) return;
    build_.refuse(call.range, "'" + std::string(use.name->text) +
                                  "' was read as a call with an argument, before it was known to be a local; "
                                  "write it as '(" +
                                  std::string(use.name->text) + ")'");
  } else if (local) {
    make_local(use, *local);
  } else if (is_implicit_parameter(use.name) && !use.is_in_block && is_block_scope(scope_->node)) {
    // In a block, the bare name would be a parameter.
    call.type = NODE_FCALL;
    call.marks = Mark::parens | Mark::extension;
  }
}

void UserCode::make_local(const LooseEnds::Use& use, Scopes::Local local) {
  NODE& node = *use.node;
  const Word word = {use.name, node.range};
  const bool is_write = is_local_write(&node);
  const NODE& model = *(is_write ? build_.local_assignment(word, local) : build_.local(word, local));
  node.type = model.type == NODE_DASGN_CURR && use.is_in_block ? NODE_DASGN : model.type;
  node.u1 = model.u1;
  if (!is_write) node.u2 = {};
  node.u3 = model.u3;
}

void UserCode::check_exit(const NODE& exit) {
  const bool is_loop_exit = is_any<NODE_BREAK, NODE_NEXT, NODE_REDO>(&exit);
  if (is_loop_exit && is_in_loop) return;
  const std::string_view word = exit.type == NODE_ZSUPER ? "super" : rubynode::name_of(exit.type);
  for (const Scope* scope = scope_; scope->node; scope = scope->outer) {
    if (scope->node->type == NODE_SCOPE) return refuse(exit.range, word, "method or class");
    if (exit.type == NODE_RETRY || (is_loop_exit && !is_written_as_block_))
      return refuse(exit.range, word, "block");
    if (exit.type == NODE_RETURN && is_lambda(*scope->node) && !is_written_as_block_)
      return refuse(exit.range, word, "lambda");
  }
}

void UserCode::refuse(Range range, std::string_view what, std::string_view container) {
  build_.refuse(range, "'" + std::string(what) +
                           "' cannot keep its meaning here, because this code goes into a " +
                           std::string(container));
}

}  // namespace rubynode::internal
