#pragma once

#include <memory>
#include <string>

#include "dump/formats.hpp"
#include "flow/graph.hpp"
#include "tree/document.hpp"

namespace rubynode::cli {

// Prints the graphs of one program; docs/commands/flow.md has the formats.
class FlowWriter {
 public:
  struct Setting {
    const internal::Document& document;
    const internal::Drain& drain;
    // Whether to list the live variables.
    bool live;
  };

  virtual ~FlowWriter() = default;

  // `name` is in the encoding of the source.
  virtual void write(const internal::flow::ScopeGraphs& scope, const std::string& name) = 0;
  virtual void finish() = 0;
};

std::unique_ptr<FlowWriter> make_flow_text_writer(const FlowWriter::Setting& setting);
std::unique_ptr<FlowWriter> make_flow_dot_writer(const FlowWriter::Setting& setting);
std::unique_ptr<FlowWriter> make_flow_json_writer(const FlowWriter::Setting& setting);

// "block in A#b" for any graph of a scope but the first.
inline std::string graph_name(const std::string& scope_name, internal::flow::Index graph) {
  return graph == 0 ? scope_name : "block in " + scope_name;
}

// Where a graph's code begins; for a block, its call.
inline std::uint32_t offset_of(const internal::flow::Graph& graph, const internal::Source& source) {
  return graph.node ? graph.node->range.begin : source.start();
}

// "LINE:COLUMN"
inline std::string line_and_column(const internal::Source& source, std::uint32_t offset) {
  return std::to_string(source.line(offset)) + ':' + std::to_string(source.char_column(offset) + 1);
}

}  // namespace rubynode::cli
