// The classes of rubynode/flow.hpp.

#include "code/handles.hpp"

#include "api/access.hpp"
#include "flow/code_flow.hpp"
#include "rubynode/flow.hpp"

namespace rubynode::internal::flow {

// What a public handle stands for.
struct Handles {
  template <typename Part>
  explicit Handles(const rubynode::flow::Handle<Part>& handle)
      : flow(handle.flow_), id(handle.graph_), index(handle.index_) {}

  static rubynode::flow::Graph first_graph(const std::shared_ptr<CodeFlow>& flow) {
    return {{flow, flow->first(), 0}};
  }

  [[nodiscard]] const Graph& graph() const { return flow->graph(id); }
  [[nodiscard]] const Block& block() const { return graph().blocks[index]; }
  [[nodiscard]] Site site() const { return {id, index}; }
  [[nodiscard]] const Definition& definition() const { return flow->definition(site()); }

  [[nodiscard]] rubynode::flow::Graph graph_at(Index other) const { return {{flow, other, 0}}; }
  [[nodiscard]] rubynode::flow::BasicBlock block_at(Index block) const { return {{flow, id, block}}; }
  [[nodiscard]] rubynode::flow::Definition at(Site site) const {
    return {{flow, site.graph, site.definition}};
  }
  [[nodiscard]] rubynode::flow::Edge edge(const Edge& edge) const {
    return {block_at(edge.from), block_at(edge.to), static_cast<rubynode::flow::EdgeKind>(edge.kind)};
  }

  [[nodiscard]] std::vector<rubynode::flow::Definition> all(const std::vector<Site>& sites) const {
    std::vector<rubynode::flow::Definition> found;
    for (const Site site : sites) found.push_back(at(site));
    return found;
  }
  static std::vector<ast::Node> all(const CodeFlow::Objects& objects) {
    std::vector<ast::Node> found;
    for (code::Object* const object : objects) found.push_back(code::Handles::handle(*object));
    return found;
  }

  [[nodiscard]] std::vector<std::string> live(bool at_end) const {
    std::vector<std::string> names;
    for (const Symbol name : flow->live(id, index, at_end)) names.emplace_back(name->text);
    return names;
  }

  const std::shared_ptr<CodeFlow>& flow;
  Index id;
  Index index;
};

}  // namespace rubynode::internal::flow

namespace rubynode::flow {

using Self = internal::flow::Handles;
using CodeHandles = internal::code::Handles;
using internal::flow::Index;

namespace {

ast::LiteralValue value_of(internal::Slot literal) {
  internal::NODE holder = {NODE_LIT, {}, {0, 0}, literal, {}, {}};
  const Value value = internal::Access::handle(nullptr, &holder)->u1_value();
  if (value.is<Integer>()) return value.as<Integer>();
  if (value.is<double>()) return value.as<double>();
  if (value.is<Value::Rational>()) return value.as<Value::Rational>();
  if (value.is<Value::Complex>()) return value.as<Value::Complex>();
  if (value.is<Value::Symbol>()) return value.as<Value::Symbol>();
  return value.as<Value::String>();
}

}  // namespace

Graph to_cfg(const ast::Node& code, Options options) {
  return Self::first_graph(std::make_shared<internal::flow::CodeFlow>(
      CodeHandles::object(code), internal::flow::Assumptions{options.fold, options.trust_raise}));
}

Graph to_ssa(const ast::Node& code, Options options) {
  Graph graph = to_cfg(code, options);
  Self(graph).flow->set_ssa_numbers();
  return graph;
}

ast::Node Graph::code() const {
  const Self self(*this);
  return CodeHandles::handle(self.flow->code(self.id));
}

std::vector<Graph> Graph::children() const {
  const Self self(*this);
  std::vector<Graph> found;
  for (const Index child : self.flow->children(self.id)) found.push_back(self.graph_at(child));
  return found;
}

std::vector<BasicBlock> Graph::blocks() const {
  const Self self(*this);
  std::vector<BasicBlock> found;
  for (Index block = 0; block < self.graph().blocks.size(); ++block) found.push_back(self.block_at(block));
  return found;
}

std::vector<Definition> Graph::definitions() const {
  const Self self(*this);
  std::vector<Definition> found;
  for (Index one = 0; one < self.graph().definitions.size(); ++one) found.push_back(self.at({self.id, one}));
  return found;
}

std::optional<Definition> Graph::definition_of(const ast::Node& variable) const {
  const Self self(*this);
  const auto site = self.flow->definition_of(CodeHandles::object(variable));
  return site ? std::optional(self.at(*site)) : std::nullopt;
}

Graph BasicBlock::graph() const { return Self(*this).graph_at(Self(*this).id); }
std::uint32_t BasicBlock::id() const noexcept { return Self(*this).index; }
bool BasicBlock::is_reachable() const noexcept { return Self(*this).block().reached; }
std::vector<std::string> BasicBlock::live_in() const { return Self(*this).live(false); }
std::vector<std::string> BasicBlock::live_out() const { return Self(*this).live(true); }

std::vector<ast::Node> BasicBlock::statements() const {
  const Self self(*this);
  return Self::all(self.flow->statements(self.id, self.index));
}

std::optional<ast::Node> BasicBlock::condition() const {
  const Self self(*this);
  return CodeHandles::handle(self.flow->condition(self.id, self.index));
}

std::vector<Definition> BasicBlock::phis() const {
  const Self self(*this);
  std::vector<Definition> found;
  if (self.index == 0) return found;
  for (const Index phi : self.block().heads.of(self.graph().heads)) found.push_back(self.at({self.id, phi}));
  return found;
}

std::vector<std::string> BasicBlock::lines() const {
  const Self self(*this);
  return self.flow->lines(self.id, self.index);
}

std::vector<Edge> BasicBlock::incoming() const {
  const Self self(*this);
  std::vector<Edge> found;
  for (const Index edge : self.block().in.of(self.graph().incoming)) {
    found.push_back(self.edge(self.graph().edges[edge]));
  }
  return found;
}

std::vector<Edge> BasicBlock::outgoing() const {
  const Self self(*this);
  std::vector<Edge> found;
  for (const auto& edge : self.block().out.of(self.graph().edges)) found.push_back(self.edge(edge));
  return found;
}

std::optional<BasicBlock> BasicBlock::dominator() const {
  const Self self(*this);
  const Index above = self.block().dominator;
  return above == internal::flow::kNone ? std::nullopt : std::optional(self.block_at(above));
}

bool BasicBlock::dominates(const BasicBlock& other) const noexcept {
  const Self self(*this);
  const Self inner(other);
  return &self.graph() == &inner.graph() && inner.block().connected && self.block().dominates(inner.block());
}

DefinitionKind Definition::kind() const noexcept {
  return static_cast<DefinitionKind>(Self(*this).definition().kind);
}

unsigned Definition::ssa_number() const noexcept { return Self(*this).definition().number; }
std::string Definition::name() const { return basename() + '_' + std::to_string(ssa_number()); }
BasicBlock Definition::block() const { return Self(*this).block_at(Self(*this).definition().block); }

std::string Definition::basename() const {
  const Self self(*this);
  return std::string(self.flow->variable(self.site()).name->text);
}

bool Definition::is_open() const noexcept {
  const Self self(*this);
  return self.flow->variable(self.site()).open;
}

std::optional<ast::Node> Definition::node() const {
  const Self self(*this);
  return CodeHandles::handle(self.flow->node(self.site()));
}

std::optional<ast::LiteralValue> Definition::constant() const {
  using Known = internal::flow::Constant::Kind;
  const internal::flow::Constant& known = Self(*this).definition().constant;
  if (!known.known()) return std::nullopt;
  if (known.kind == Known::literal) return value_of(known.literal);
  return known.kind == Known::nil ? ast::LiteralValue(Value::Nil()) : ast::LiteralValue(known.truthy());
}

std::vector<Definition> Definition::operands() const {
  const Self self(*this);
  return self.all(self.flow->operands(self.site()));
}

std::vector<Definition> Definition::users() const {
  const Self self(*this);
  return self.all(self.flow->users(self.site()));
}

std::vector<ast::Node> Definition::uses() const {
  const Self self(*this);
  return Self::all(self.flow->uses(self.site()));
}

std::vector<Definition> Definition::sources() const {
  const Self self(*this);
  return self.all(self.flow->sources(self.site()));
}

}  // namespace rubynode::flow
