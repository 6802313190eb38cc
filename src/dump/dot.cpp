#include <string>
#include <vector>

#include "dump/formats.hpp"
#include "dump/ruby_values.hpp"
#include "dump/text_transform.hpp"

namespace rubynode::internal {
namespace {

// `text` is valid UTF-8 on one line. A long one is cut, since a picture has no room for it.
void append_label_text(std::string& out, std::string_view text) {
  constexpr std::size_t kMostCharacters = 60;
  for (std::size_t count = 0; !text.empty(); ++count) {
    if (count == kMostCharacters) {
      out += "…";
      return;
    }
    const std::string_view character = text.substr(0, Encoding::kUtf8.char_length(text));
    if (character == "\"" || character == "\\") out += '\\';
    out += character == "&" ? "&amp;" : character;  // Graphviz reads entities in any label
    text.remove_prefix(character.size());
  }
}

// A box for each node with the values that are no nodes, and an arrow to each child.
class Boxes : public RubyValues {
 public:
  // `value` is where each value is spelt before it goes into a label.
  Boxes(std::string& graph, std::string& value, const Document& document)
      : RubyValues(value, document), graph_(graph) {}

  void begin_node(const NODE& node) {
    if (!open_.empty()) {
      graph_.append("  ").append(open_.back().id).append(" -> n").append(std::to_string(count_));
      graph_.append(" [label=\" ").append(place_).append("\"];\n");
    }
    open_.push_back({'n' + std::to_string(count_++), std::string(name_of(node.type))});
  }
  void begin_list(const NODE& node) { begin_node(node); }

  void end_node() {
    take_value();
    graph_.append("  ").append(open_.back().id).append(" [label=\"").append(open_.back().label) += "\"];\n";
    open_.pop_back();
  }
  void end_list() { end_node(); }

  void attribute(std::string_view name) {
    take_value();
    place_ = name;
  }
  void item() { attribute(std::to_string(open_.back().items++)); }

  void empty() {}
  void node(const NODE& node) {
    const Source& source = document().source;
    out() = std::to_string(source.line(node.range.begin)) + ':' +
            std::to_string(source.char_column(node.range.begin) + 1);
  }

 private:
  struct Box {
    std::string id;
    std::string label;
    std::size_t items = 0;
  };

  void take_value() {
    if (out().empty()) return;
    append_label_text(open_.back().label.append("\\n").append(place_).append(": "), out());
    out().clear();
  }

  std::string& graph_;
  std::vector<Box> open_;
  std::size_t count_ = 0;
  // The name of the attribute, or the index of the item, that comes next.
  std::string place_;
};

}  // namespace

void write_dot(const Document& document, TransformOptions options, const Drain& drain) {
  std::string file;
  ruby_literals::append_quoted(file, document.source.file());
  std::string text = "digraph " + file + R"( {
  ordering=out;
  node [shape=box, style="rounded,filled", fillcolor=aliceblue, color=steelblue, fontname=Helvetica];
  edge [color=gray50, fontcolor=gray30, fontname=Helvetica, fontsize=11];
)";
  std::string value;
  Boxes sink(text, value, document);
  transform_to_text(document.root, options, sink, text, drain);
  drain(text += "}\n");
}

}  // namespace rubynode::internal
