#include "flow/code_flow.hpp"

#include "flow/analyzer.hpp"
#include "flow/listing.hpp"

namespace rubynode::internal::flow {
namespace {

using code::Kind;
using code::Object;

bool has_locals_of_its_own(const Object& object) {
  return object.kind == Kind::MethodDef || object.kind == Kind::ClassDef || object.kind == Kind::ModuleDef ||
         object.kind == Kind::SingletonClassDef;
}

bool has_graph(const Object& object) {
  return has_locals_of_its_own(object) || object.is(Kind::Function) || object.kind == Kind::EndBlock ||
         (object.kind == Kind::While && object.flag(code::field::While::is_repeat));
}

// The object itself or the nearest one around it; null for the program. A superclass is outside its class.
Object* nearest(Object& object, bool (*wanted)(const Object&)) {
  if (wanted(object)) return &object;
  for (Object* inner = &object; inner->parent; inner = inner->parent) {
    if (wanted(*inner->parent) && (inner->is_body() || inner->kind == Kind::Parameter)) return inner->parent;
  }
  return nullptr;
}

// The tree may be only a part of the file that it was read from.
Survey survey_of(const code::Snapshot& snapshot) {
  Survey survey(*snapshot.document());
  if (const code::Origin* const origin = snapshot.root().origin) {
    survey.add(*origin->document());
    survey.frozen_strings = survey.frozen_strings && !snapshot.root().touched;
  }
  return survey;
}

// The NODEs of a parameter list may have any of several shapes, or be missing, so these go by name.
std::unordered_map<std::string_view, Object*> parameters_of(Object& scope) {
  std::unordered_map<std::string_view, Object*> found;
  if (!scope.is(Kind::Function)) return found;
  const code::Objects all = scope.list(code::field::Function::params);
  for (std::vector<Object*> pending(all.rbegin(), all.rend()); !pending.empty();) {
    Object* const parameter = pending.back();
    pending.pop_back();
    found.emplace(parameter->name_text(), parameter);
    const code::Objects parts = parameter->list(code::field::Parameter::parts);
    pending.insert(pending.end(), parts.rbegin(), parts.rend());
  }
  return found;
}

// The `x += 1` or `x ||= 1` whose target this is.
Object* operator_assignment_of(const Object* variable) {
  Object* const holder = variable ? variable->parent : nullptr;
  return holder && holder->kind == Kind::OpAssign && variable->slot == code::field::OpAssign::write ? holder
                                                                                                    : nullptr;
}

}  // namespace

CodeFlow::CodeFlow(Object& object, Assumptions assumptions)
    : forest_(object.pool->forest->shared_from_this()), snapshot_(code::Snapshot::of_tree(object)) {
  const Object* const scope = nearest(object, has_graph);
  const Object* const owner = nearest(object, has_locals_of_its_own);
  Analyzer analyzer(*snapshot_->document(), survey_of(*snapshot_), assumptions);
  std::vector<std::pair<NODE*, Index>> pending = {{owner ? snapshot_->node_of(*owner) : nullptr, kNone}};
  for (std::size_t next = 0; next < pending.size(); ++next) {
    const auto [root, outside] = pending[next];
    add_family(analyzer.analyze(root), outside, pending);
  }
  for (Index id = 0; id < graph_count(); ++id) {
    if (entries_[id].code == scope) first_ = id;
    find_accessors(id);
    match_definitions(id);
  }
}

void CodeFlow::add_family(Family analysed, Index outside, std::vector<std::pair<NODE*, Index>>& pending) {
  const Index base = graph_count();
  for (Index index = 0; index < size_of(analysed.graphs); ++index) {
    const Graph& one = analysed.graphs[index];
    entries_.push_back({size_of(families_), index, scope_object(one.node)});
    const Index parent = index == 0 ? outside : base + one.parent;
    if (parent != kNone) entries_[parent].children.push_back(base + index);
    for (NODE* const nested : one.nested) pending.emplace_back(nested, base + index);
  }
  families_.push_back(std::move(analysed));
}

// Of an `iter`, the Block and not its call.
Object* CodeFlow::scope_object(const NODE* node) const {
  Object* const object = snapshot_->object_of(node);
  if (!object) return &snapshot_->root();
  if (node->type != NODE_ITER || !object->is(Kind::Application)) return object;
  return object->child(code::field::Call::block);
}

void CodeFlow::find_accessors(Index id) {
  Entry& entry = entries_[id];
  const std::vector<Access>& accesses = graph(id).accesses;
  const auto parameters = parameters_of(*entry.code);
  // The reads in `x += 1`, which come before their assignments.
  std::unordered_map<const NODE*, Object*> repeated;
  entry.accessors.resize(accesses.size());
  for (Index index = size_of(accesses); index-- > 0;) {
    const Access& access = accesses[index];
    Object*& object = entry.accessors[index];
    if (access.kind == Access::Kind::implied) {
      const bool captures = graph(id).steps[access.step].op == Op::closure;
      object = captures ? scope_object(access.node) : snapshot_->object_of(access.node);
    } else if (access.kind > Access::Kind::write) {
      const auto found = parameters.find(access.name->text);
      object = found == parameters.end() ? nullptr : found->second;
    } else {
      object = repeated.contains(access.node) ? repeated[access.node] : snapshot_->variable_of(access.node);
    }
    if (Object* const whole = access.kind == Access::Kind::write ? operator_assignment_of(object) : nullptr) {
      const NODE* const outer = snapshot_->node_of(*whole);
      repeated[(outer == access.node ? outer->u2.node() : outer)->u1.node()] = whole;
    }
  }
}

void CodeFlow::match_definitions(Index id) {
  Entry& entry = entries_[id];
  for (Index index = 0; index < size_of(entry.accessors); ++index) {
    const Access& access = graph(id).accesses[index];
    Object* const object = entry.accessors[index];
    if (!object || access.kind == Access::Kind::implied || access.kind == Access::Kind::default_value)
      continue;
    if (object->is(Kind::Variable)) entry.numbered.emplace_back(object, access.shown());
    if (access.shown() != kNone) definitions_[object] = {id, access.shown()};
  }

  // A block-local variable stands for its first nil.
  const auto parameters = parameters_of(*entry.code);
  for (const Index head : graph(id).blocks[0].heads.of(graph(id).heads)) {
    const auto found = parameters.find(variable({id, head}).name->text);
    if (found == parameters.end() || definition({id, head}).kind != Definition::Kind::initial) continue;
    if (definitions_.emplace(found->second, Site{id, head}).second)
      entry.numbered.emplace_back(found->second, head);
  }
}

void CodeFlow::set_ssa_numbers() const {
  for (std::vector<Index> pending = {first_}; !pending.empty();) {
    const Index id = pending.back();
    pending.pop_back();
    for (const auto& [name, parameter] : parameters_of(code(id))) parameter->ssa_number.reset();
    for (const auto& [object, index] : entries_[id].numbered) {
      object->ssa_number = index == kNone ? std::nullopt : std::optional(definition({id, index}).number);
    }
    pending.insert(pending.end(), children(id).begin(), children(id).end());
  }
}

Object* CodeFlow::object_at(Index id, Index index) const {
  const Step& step = graph(id).steps[index];
  if (step.op == Op::part) return nullptr;
  Object* const accessor = is_access(step.op) ? entries_[id].accessors[step.b] : nullptr;
  if (step.op == Op::default_value) return object_at(id, step.a);
  if (is_access(step.op) && step.op != Op::write) return accessor;
  Object* const whole = operator_assignment_of(accessor);
  return whole ? whole : snapshot_->object_of(step.node);
}

CodeFlow::Objects CodeFlow::statements(Index id, Index block) {
  const Graph& one = graph(id);
  // A listing moves these into their phi, but each is all that its branch does.
  std::vector<bool>& chosen = entries_[id].chosen;
  if (chosen.empty()) {
    chosen.resize(one.steps.size());
    for (const Index choice : one.choices) chosen[choice] = true;
  }
  Objects found;
  for (Index index = one.blocks[block].steps.begin; index < one.blocks[block].steps.end; ++index) {
    const Step& step = one.steps[index];
    if (is_test(step.op) || is_merge(step.op) || step.op == Op::current || step.op == Op::result) continue;
    Object* const object = has_own_line(step) || chosen[index] ? object_at(id, index) : nullptr;
    if (object) found.push_back(object);
  }
  return found;
}

Object* CodeFlow::condition(Index id, Index block) const {
  const Run steps = graph(id).blocks[block].steps;
  const Step* const test = steps.size() > 0 ? &graph(id).steps[steps.end - 1] : nullptr;
  if (!test || !is_test(test->op)) return nullptr;
  Object* const tested = test->a == kNone ? nullptr : object_at(id, test->a);
  return tested ? tested : snapshot_->object_of(test->node);
}

const std::vector<std::string>& CodeFlow::lines(Index id, Index block) {
  Entry& entry = entries_[id];
  if (entry.lines.empty()) {
    Listing listing(*snapshot_->document(), family(id), entry.index);
    std::vector<std::vector<std::string>> all;
    for (const Block& one : graph(id).blocks) {
      all.emplace_back();
      for (const Listing::Line& line : listing.lines(one)) all.back().push_back(line.with_note());
    }
    entry.lines = std::move(all);
  }
  return entry.lines[block];
}

std::vector<Symbol> CodeFlow::live(Index id, Index block, bool at_end) {
  Entry& entry = entries_[id];
  if (!entry.liveness) entry.liveness.emplace(family(id), entry.index);
  std::vector<Symbol> names;
  for (const Index index : (at_end ? entry.liveness->out : entry.liveness->in)[block]) {
    names.push_back(family(id).variables[index].name);
  }
  return names;
}

std::optional<Site> CodeFlow::definition_of(const Object& object) const {
  const auto found = definitions_.find(&object);
  return found == definitions_.end() ? std::nullopt : std::optional(found->second);
}

Object* CodeFlow::node(Site site) const {
  const Index access = definition(site).access;
  return access == kNone ? nullptr : entries_[site.graph].accessors[access];
}

std::vector<Site> CodeFlow::operands(Site site) const {
  const Graph& one = graph(site.graph);
  const Definition& own = definition(site);
  if (own.origin != kNone) return {{site.graph - entries_[site.graph].index + one.parent, own.origin}};
  if (own.kind == Definition::Kind::shared) return {{site.graph, one.accesses[own.access].used}};
  std::vector<Site> found;
  for (const auto& [operand, edges] : own.operands.of(one.phi_operands)) {
    found.insert(found.end(), edges.size(), {site.graph, operand});
  }
  return found;
}

std::vector<Site> CodeFlow::sources(Site site) const {
  const Index index = entries_[site.graph].index;
  std::vector<Site> found = sources_of(family(site.graph), {index, site.definition});
  for (Site& source : found) source.graph += site.graph - index;
  return found;
}

std::vector<Site> CodeFlow::users(Site site) {
  std::vector<std::vector<Index>>& all = entries_[site.graph].users;
  if (all.empty()) all = users_of_definitions(graph(site.graph));
  std::vector<Site> found;
  for (const Index user : all[site.definition]) found.push_back({site.graph, user});
  return found;
}

CodeFlow::Objects CodeFlow::uses(Site site) {
  Entry& entry = entries_[site.graph];
  if (entry.reads.empty()) entry.reads = reads_of_definitions(graph(site.graph));
  Objects found;
  for (const Index read : entry.reads[site.definition]) {
    if (entry.accessors[read]) found.push_back(entry.accessors[read]);
  }
  return found;
}

}  // namespace rubynode::internal::flow
