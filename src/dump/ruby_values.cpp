#include "dump/ruby_values.hpp"

#include <utility>

#include "dump/attributes.hpp"

namespace rubynode::internal {

void RubyValues::table(const LocalTable& table) {
  out_ += '[';
  const char* separator = "";
  for (const Symbol local : table.names) {
    out_ += std::exchange(separator, ", ");
    local ? name(local) : nil();
  }
  out_ += ']';
}

void RubyValues::node(const NODE& node) {
  ruby_literals::append_quoted(out_ += "{:file=>", document_.source.file());
  ruby_literals::append_integer(out_ += ", :line=>", document_.source.line(node.range.begin));
  out_.append(", :flags=>").append(std::to_string(flags_of(node, document_)));
  ruby_literals::append_integer(out_ += ", :range=>", node.range.begin);
  ruby_literals::append_integer(out_ += "...", node.range.end);
  out_ += '}';
}

}  // namespace rubynode::internal
