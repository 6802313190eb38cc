#include <optional>

#include "cli/commands/flow/formats.hpp"
#include "cli/format/json_writer.hpp"
#include "flow/listing.hpp"
#include "flow/queries.hpp"

namespace rubynode::cli {
namespace {

namespace cfg = internal::flow;

class FlowJson final : public FlowWriter {
 public:
  explicit FlowJson(const Setting& setting)
      : setting_(setting), source_(setting.document.source), json_(setting.drain) {
    json_.begin_object("file");
    json_.text(source_.file(), internal::Encoding::kUtf8);
    begin_array("graphs");
  }

  void write(const cfg::Family& family, const std::string& name) override {
    for (cfg::Index index = 0; index < size_of(family.graphs); ++index) {
      const cfg::Graph& graph = family.graphs[index];
      json_.begin_object("id");
      json_.Uint(first_id_ + index);
      text("name", graph_name(name, index));
      position(offset_of(graph, source_));
      number("parent", index == 0 ? cfg::kNone : first_id_ + graph.parent);
      write_blocks(family, index);
      write_definitions(family, graph);
      json_.EndObject();
    }
    first_id_ += size_of(family.graphs);
  }

  void finish() override {
    json_.EndArray();
    json_.EndObject();
    json_.end_line();
  }

 private:
  void begin_array(std::string_view key) {
    json_.string(key);
    json_.StartArray();
  }

  void text(std::string_view key, std::string_view value) {
    json_.string(key);
    json_.text(value, source_.encoding());
  }

  void number(std::string_view key, cfg::Index value) {
    json_.string(key);
    value == cfg::kNone ? json_.Null() : json_.Uint(value);
  }

  void flag(std::string_view key, bool value) {
    json_.string(key);
    json_.Bool(value);
  }

  void position(std::uint32_t offset) {
    json_.string("line");
    json_.Int(source_.line(offset));
    number("column", source_.char_column(offset) + 1);
  }

  void variables(std::string_view key, const cfg::Family& family, const std::vector<cfg::Index>& set) {
    begin_array(key);
    for (const cfg::Index variable : set)
      json_.text(family.variables[variable].name->text, source_.encoding());
    json_.EndArray();
  }

  void write_blocks(const cfg::Family& family, cfg::Index index) {
    const cfg::Graph& graph = family.graphs[index];
    cfg::Listing listing(setting_.document, family, index);
    const auto liveness = setting_.live ? std::optional(cfg::Liveness(family, index)) : std::nullopt;
    begin_array("blocks");
    for (cfg::Index id = 0; id < size_of(graph.blocks); ++id) {
      const cfg::Block& block = graph.blocks[id];
      json_.begin_object("id");
      json_.Uint(id);
      flag("reachable", block.reached);
      number("dominator", block.dominator);
      write_code(graph, listing.lines(block));
      begin_array("predecessors");
      for (const cfg::Index edge : block.in.of(graph.incoming)) json_.Uint(graph.edges[edge].from);
      json_.EndArray();
      begin_array("edges");
      for (const cfg::Edge& edge : block.out.of(graph.edges)) {
        json_.begin_object("to");
        json_.Uint(edge.to);
        text("kind", name_of(edge.kind));
        json_.EndObject();
      }
      json_.EndArray();
      if (liveness) {
        variables("live_in", family, liveness->in[id]);
        variables("live_out", family, liveness->out[id]);
      }
      json_.EndObject();
      json_.drain_if_full();
    }
    json_.EndArray();
  }

  void write_code(const cfg::Graph& graph, const std::vector<cfg::Listing::Line>& lines) {
    begin_array("code");
    for (const cfg::Listing::Line& line : lines) {
      const cfg::Step* const step = line.step == cfg::kNone ? nullptr : &graph.steps[line.step];
      json_.StartObject();
      text("text", line.code);
      if (step && step->node) position(step->node->range.begin);
      json_.EndObject();
    }
    json_.EndArray();
  }

  void write_definitions(const cfg::Family& family, const cfg::Graph& graph) {
    const auto reads = reads_of_definitions(graph);
    begin_array("definitions");
    for (cfg::Index index = 0; index < size_of(graph.definitions); ++index) {
      const cfg::Definition& definition = graph.definitions[index];
      const cfg::Variable& variable = family.variables[definition.variable];
      json_.StartObject();
      text("name", ssa_name(family, definition));
      text("variable", variable.name->text);
      number("owner", first_id_ + variable.graph);
      flag("open", variable.open);
      text("kind", name_of(definition.kind));
      number("block", definition.block);
      if (definition.access != cfg::kNone) position(graph.accesses[definition.access].node->range.begin);
      if (definition.constant.known()) {
        json_.string("constant");
        json_.string(constant_text(definition.constant));
      }
      write_operands(family, graph, definition);
      begin_array("uses");
      for (const cfg::Index read : reads[index]) {
        const cfg::Access& access = graph.accesses[read];
        json_.StartObject();
        number("block", graph.steps[access.step].block);
        position(access.node->range.begin);
        flag("implied", access.kind == cfg::Access::Kind::implied);
        json_.EndObject();
      }
      json_.EndArray();
      json_.EndObject();
      json_.drain_if_full();
    }
    json_.EndArray();
  }

  void write_operands(const cfg::Family& family, const cfg::Graph& graph, const cfg::Definition& definition) {
    const auto begin_operand = [&](const cfg::Definition& operand) {
      json_.StartObject();
      text("name", ssa_name(family, operand));
    };
    begin_array("operands");
    if (definition.origin != cfg::kNone || definition.kind == cfg::Definition::Kind::shared) {
      begin_operand(definition.origin == cfg::kNone
                        ? graph.definitions[graph.accesses[definition.access].used]
                        : family.graphs[graph.parent].definitions[definition.origin]);
      json_.EndObject();
    }
    for (const auto& [operand, edges] : definition.operands.of(graph.phi_operands)) {
      begin_operand(graph.definitions[operand]);
      const cfg::Index first = graph.blocks[definition.block].in.begin;
      json_.string("range");
      json_.range({edges.begin - first, edges.end - first});
      json_.EndObject();
    }
    json_.EndArray();
  }

  Setting setting_;
  const internal::Source& source_;
  JsonWriter json_;
  cfg::Index first_id_ = 0;
};

}  // namespace

std::unique_ptr<FlowWriter> make_flow_json_writer(const FlowWriter::Setting& setting) {
  return std::make_unique<FlowJson>(setting);
}

}  // namespace rubynode::cli
