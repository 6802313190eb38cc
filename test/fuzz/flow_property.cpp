#include <algorithm>
#include <tuple>

#include "code/from_nodes/reader.hpp"
#include "code/handles.hpp"
#include "flow/analyzer.hpp"
#include "flow/listing.hpp"
#include "fuzz/properties.hpp"
#include "fuzz/require.hpp"
#include "rubynode/flow.hpp"

namespace rubynode::fuzz {
namespace {

namespace cfg = internal::flow;

// Liveness and SSA form are computed apart, so each checks the other.
void check_liveness(const cfg::ScopeGraphs& scope, cfg::Index index) {
  const cfg::Graph& graph = scope.graphs[index];
  const cfg::Liveness liveness(scope, index);
  const auto is_live_in = [&](cfg::Index block, cfg::Index variable) {
    return std::binary_search(liveness.in[block].begin(), liveness.in[block].end(), variable);
  };
  for (const cfg::Definition& definition : graph.definitions) {
    require(definition.access != cfg::kNone || is_live_in(definition.block, definition.variable),
            "a local is live where a read needs a phi or a first value", scope.ssa_name(definition));
  }
}

// Returns the number of graphs.
std::size_t check_documents_graphs(const internal::Document& document, flow::Options options) {
  std::size_t count = 0;
  std::vector<cfg::Finding> findings;
  cfg::Analyzer analyzer(document, cfg::FileFacts(document), {options.fold, options.trust_raise});
  analyzer.each_scope([&](const cfg::ScopeGraphs& scope, const std::string& /*name*/) {
    verify(scope);
    add_findings(scope, findings);
    for (cfg::Index index = 0; index < size_of(scope.graphs); ++index, ++count) {
      check_liveness(scope, index);
      cfg::Listing listing(document, scope, index);
      for (const cfg::BasicBlock& block : scope.graphs[index].blocks) listing.lines(block);
    }
  });
  for (const cfg::Finding& finding : findings) {
    require(finding.range.end <= document.source.text().size(), "a finding lies in the source");
  }
  return count;
}

void check_objects_graph(const flow::Graph& graph) {
  for (const flow::BasicBlock& block : graph.postorder()) {
    std::ignore = std::tuple(block.statements(), block.condition(), block.lines());
    for (const flow::Edge& edge : block.outgoing()) {
      const std::vector<flow::BasicBlock> frontier = block.dominance_frontier();
      const bool ends_here = edge.to == block || !block.dominates(edge.to);
      require(ends_here == (std::find(frontier.begin(), frontier.end(), edge.to) != frontier.end()),
              "a successor is in the frontier unless it is strictly dominated");
    }
  }
  for (const flow::Definition& definition : graph.definitions()) {
    std::ignore =
        std::tuple(definition.node(), definition.uses(), definition.constant(), definition.sources());
    for (const flow::Definition& user : definition.users()) {
      const std::vector<flow::Definition> operands = user.operands();
      require(std::find(operands.begin(), operands.end(), definition) != operands.end(),
              "a definition is an operand of its users", definition.name());
    }
  }
}

}  // namespace

void check_flow(std::string_view source) {
  const auto document = parse_valid(source, false);
  if (!document) return;
  const flow::Options options = {.fold = source.size() % 2 == 1, .trust_raise = source.size() % 3 != 0};
  const std::size_t count = check_documents_graphs(*document, options);

  namespace code = internal::code;
  const auto forest = code::Forest::make();
  std::vector<flow::Graph> graphs = {
      flow::to_ssa(code::Handles::handle(code::read_program(*forest, document)), options)};
  for (std::size_t next = 0; next < graphs.size(); ++next) {
    check_objects_graph(graphs[next]);
    for (const flow::Graph& child : graphs[next].children()) graphs.push_back(child);
  }
  require(graphs.size() == count, "the code objects have as many graphs as the tree");
}

}  // namespace rubynode::fuzz
