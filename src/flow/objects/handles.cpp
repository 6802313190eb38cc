// The classes of rubynode/flow.hpp.

#include "code/handles.hpp"

#include <numeric>

#include "api/access.hpp"
#include "flow/objects/object_flow.hpp"
#include "flow/ssa/passes.hpp"
#include "rubynode/flow.hpp"

namespace rubynode::internal::flow {

// The inside of a public handle, with ways to make others of the same analysis.
struct Handles {
  template <typename Part>
  static Handles of(const rubynode::flow::Handle<Part>* handle) {
    return {handle->flow_, handle->graph_, handle->index_};
  }

  [[nodiscard]] const Graph& graph() const { return flow->graph(id); }
  [[nodiscard]] const BasicBlock& block() const { return graph().blocks[index]; }
  [[nodiscard]] const Definition& definition() const { return flow->definition({id, index}); }

  [[nodiscard]] rubynode::flow::Graph graph_at(Index other) const { return {{flow, other, 0}}; }
  [[nodiscard]] rubynode::flow::BasicBlock block_at(Index block) const { return {{flow, id, block}}; }
  [[nodiscard]] rubynode::flow::Definition definition_at(Index own) const { return {{flow, id, own}}; }
  [[nodiscard]] rubynode::flow::Definition any_definition(DefinitionId other) const {
    return {{flow, other.graph, other.definition}};
  }
  [[nodiscard]] rubynode::flow::Edge edge(Edge edge) const {
    return {block_at(edge.from), block_at(edge.to), static_cast<rubynode::flow::EdgeKind>(edge.kind)};
  }
  [[nodiscard]] rubynode::flow::Edge edge_at(Index at) const { return edge(graph().edges[at]); }

  // Applies one of the functions above to each item.
  template <typename Result, typename Item>
  [[nodiscard]] std::vector<Result> map(Result (Handles::*convert)(Item) const, const auto& items) const {
    std::vector<Result> results;
    for (const Item item : items) results.push_back((this->*convert)(item));
    return results;
  }

  [[nodiscard]] std::vector<std::string> live(bool at_end) const {
    std::vector<std::string> names;
    for (const Symbol name : flow->live(id, index, at_end)) names.emplace_back(name->text);
    return names;
  }

  const std::shared_ptr<ObjectFlow>& flow;
  Index id;
  Index index;
};

}  // namespace rubynode::internal::flow

namespace rubynode::flow {
namespace {

using Inside = internal::flow::Handles;
using CodeHandles = internal::code::Handles;

std::vector<std::uint32_t> indexes_of(const auto& table) {
  std::vector<std::uint32_t> indexes(table.size());
  std::iota(indexes.begin(), indexes.end(), 0);
  return indexes;
}

std::vector<ast::Node> nodes_of(const internal::flow::ObjectFlow::Objects& objects) {
  std::vector<ast::Node> nodes;
  for (auto* const object : objects) nodes.push_back(CodeHandles::handle(*object));
  return nodes;
}

}  // namespace

Graph to_cfg(const ast::Node& code, Options options) {
  const internal::flow::Assumptions assumptions = {options.fold, options.trust_raise};
  const auto flow = std::make_shared<internal::flow::ObjectFlow>(CodeHandles::object(code), assumptions);
  return Inside{flow, 0, 0}.graph_at(flow->first());
}

Graph to_ssa(const ast::Node& code, Options options) {
  Graph graph = to_cfg(code, options);
  Inside::of(&graph).flow->set_ssa_numbers();
  return graph;
}

ast::Node Graph::code() const { return CodeHandles::handle(flow_->code(graph_)); }
std::vector<Graph> Graph::children() const {
  return Inside::of(this).map(&Inside::graph_at, flow_->children(graph_));
}
std::vector<BasicBlock> Graph::blocks() const {
  return Inside::of(this).map(&Inside::block_at, indexes_of(flow_->graph(graph_).blocks));
}
std::vector<BasicBlock> Graph::postorder() const {
  return Inside::of(this).map(&Inside::block_at, internal::flow::postorder(flow_->graph(graph_)));
}
std::vector<Definition> Graph::definitions() const {
  return Inside::of(this).map(&Inside::definition_at, indexes_of(flow_->graph(graph_).definitions));
}

std::optional<Definition> Graph::definition_of(const ast::Node& variable) const {
  const auto id = flow_->definition_of(CodeHandles::object(variable));
  return id ? std::optional(Inside::of(this).any_definition(*id)) : std::nullopt;
}

Graph BasicBlock::graph() const { return Inside::of(this).graph_at(graph_); }
std::uint32_t BasicBlock::id() const noexcept { return index_; }
std::vector<ast::Node> BasicBlock::statements() const { return nodes_of(flow_->statements(graph_, index_)); }
std::optional<ast::Node> BasicBlock::condition() const {
  return CodeHandles::handle(flow_->condition(graph_, index_));
}
std::vector<std::string> BasicBlock::lines() const { return flow_->lines(graph_, index_); }
bool BasicBlock::is_reachable() const noexcept { return Inside::of(this).block().reached; }
std::vector<std::string> BasicBlock::live_in() const { return Inside::of(this).live(false); }
std::vector<std::string> BasicBlock::live_out() const { return Inside::of(this).live(true); }
std::vector<BasicBlock> BasicBlock::dominance_frontier() const {
  return Inside::of(this).map(&Inside::block_at, flow_->dominance_frontier(graph_, index_));
}

std::vector<Definition> BasicBlock::phis() const {
  const Inside self = Inside::of(this);
  if (index_ == 0) return {};
  return self.map(&Inside::definition_at, self.block().head_definitions.of(self.graph().head_definitions));
}

std::vector<Edge> BasicBlock::incoming() const {
  const Inside self = Inside::of(this);
  return self.map(&Inside::edge_at, self.block().incoming.of(self.graph().incoming));
}

std::vector<Edge> BasicBlock::outgoing() const {
  const Inside self = Inside::of(this);
  return self.map(&Inside::edge, self.block().edges.of(self.graph().edges));
}

std::optional<BasicBlock> BasicBlock::dominator() const {
  const std::uint32_t above = Inside::of(this).block().dominator;
  return above == internal::flow::kNone ? std::nullopt : std::optional(Inside::of(this).block_at(above));
}

bool BasicBlock::dominates(const BasicBlock& other) const noexcept {
  const internal::flow::BasicBlock& inner = Inside::of(&other).block();
  return flow_ == other.flow_ && graph_ == other.graph_ && inner.connected &&
         Inside::of(this).block().dominates(inner);
}

DefinitionKind Definition::kind() const noexcept {
  return static_cast<DefinitionKind>(Inside::of(this).definition().kind);
}
std::string Definition::basename() const { return std::string(flow_->variable({graph_, index_}).name->text); }
unsigned Definition::ssa_number() const noexcept { return Inside::of(this).definition().number; }
std::string Definition::name() const { return flow_->scope(graph_).ssa_name(Inside::of(this).definition()); }
BasicBlock Definition::block() const {
  return Inside::of(this).block_at(Inside::of(this).definition().block);
}
bool Definition::is_open() const noexcept { return flow_->variable({graph_, index_}).open; }
std::optional<ast::Node> Definition::node() const {
  return CodeHandles::handle(flow_->node({graph_, index_}));
}
std::vector<ast::Node> Definition::uses() const { return nodes_of(flow_->uses({graph_, index_})); }
std::vector<Definition> Definition::operands() const {
  return Inside::of(this).map(&Inside::any_definition, flow_->operands({graph_, index_}));
}
std::vector<Definition> Definition::users() const {
  return Inside::of(this).map(&Inside::any_definition, flow_->users({graph_, index_}));
}
std::vector<Definition> Definition::sources() const {
  return Inside::of(this).map(&Inside::any_definition, flow_->sources({graph_, index_}));
}

std::optional<ast::LiteralValue> Definition::constant() const {
  using Kind = internal::flow::Constant::Kind;
  const internal::flow::Constant& known = Inside::of(this).definition().constant;
  if (!known.known()) return std::nullopt;
  if (known.kind != Kind::literal)
    return known.kind == Kind::nil ? ast::LiteralValue(Value::Nil()) : known.truthy();
  internal::NODE holder = {NODE_LIT, {}, {0, 0}, known.literal, {}, {}};
  const Value value = internal::Access::handle(nullptr, &holder)->u1_value();
  if (value.is<Integer>()) return value.as<Integer>();
  if (value.is<double>()) return value.as<double>();
  if (value.is<Value::Rational>()) return value.as<Value::Rational>();
  if (value.is<Value::Complex>()) return value.as<Value::Complex>();
  if (value.is<Value::Symbol>()) return value.as<Value::Symbol>();
  return value.as<Value::String>();
}

}  // namespace rubynode::flow
