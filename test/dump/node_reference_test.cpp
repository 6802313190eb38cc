// docs/library/nodes.md is generated here, from the tables in defs/ and the trees of their examples.

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

#include "api/access.hpp"
#include "dump/formats.hpp"
#include "rubynode/rubynode.hpp"
#include "tree/schema.hpp"

namespace rubynode::internal {
namespace {

constexpr std::string_view kIntroduction = R"(# Nodes

<!-- Generated from defs/. To update: RUBYNODE_UPDATE_DOCS=1 script/test -R NodeReference -->

A node has a type, marks, a byte range and three slots: `u1`, `u2` and `u3`. Each type gives the slots that it
uses a name, under which `attribs_hash` and `transform` show them. A slot holds a node or a value, and reads as
`false` when empty, unless it is listed as a name, an integer or a table.

Two programs that mean different things never have the same `transform`. What is only spelling is in the
[marks](#marks). Each example below is shown as `rubynode parse --pretty` prints it.
)";

void describe_slots(std::ostream& page, const NodeSchema& row) {
  const std::map<SlotSchema::Kind, std::string> kinds = {{SlotSchema::Kind::node_or_value, ""},
                                                         {SlotSchema::Kind::id, " (name)"},
                                                         {SlotSchema::Kind::integer, " (integer)"},
                                                         {SlotSchema::Kind::table, " (table)"}};
  std::string separator = "\nSlots: ";
  for (std::size_t index = 0; index < row.slots.size(); ++index) {
    const SlotSchema& slot = row.slots[index];
    if (slot.kind == SlotSchema::Kind::unused) continue;
    page << std::exchange(separator, ", ") << 'u' << index + 1 << " `" << slot.attribute << '`'
         << kinds.at(slot.kind);
  }
  if (separator == ", ") page << ".\n";
}

void describe_type(std::ostream& page, const NodeSchema& row) {
  page << "\n### " << row.name << "\n\n" << row.description << '\n';
  describe_slots(page, row);
  if (row.example.empty()) return;
  page << "\n```ruby\n# " << row.example << '\n';
  write_pretty_ruby(*Access::document(parse(std::string(row.example))),
                    {.keep_newline_nodes = row.type == NODE_NEWLINE},
                    [&](std::string_view piece) { page << piece; });
  page << "```\n";
}

std::string reference() {
  std::ostringstream page;
  page << kIntroduction << "\n## Types\n";
  for (const NodeSchema& row : node_schemas()) {
    // An experiment's type needs no page.
    if (!row.description.empty()) describe_type(page, row);
  }

  page << "\n## Marks\n\n| Mark | Meaning |\n|---|---|\n";
  for (const MarkSchema& row : mark_schemas())
    page << "| `" << row.name << "` | " << row.description << " |\n";

  std::map<std::string, std::string> aliases;
#define ALIAS(name, accessor) aliases[#accessor] += " `" #name "`";
#include "aliases.def"
#undef ALIAS
  page << "\n## Aliases\n\nAny alias works on any node.\n\n| Accessor | Aliases |\n|---|---|\n";
  for (const auto& [accessor, names] : aliases) page << "| `" << accessor << "` |" << names << " |\n";
  return page.str();
}

TEST(NodeReference, IsCurrent) {
  const std::string path = RUBYNODE_SOURCE_DIR "/docs/library/nodes.md";
  if (std::getenv("RUBYNODE_UPDATE_DOCS")) std::ofstream(path) << reference();
  std::ostringstream saved;
  saved << std::ifstream(path).rdbuf();
  EXPECT_TRUE(saved.str() == reference()) << "Run: RUBYNODE_UPDATE_DOCS=1 script/test -R NodeReference";
}

TEST(NodeTypes, EachExampleHasItsType) {
  for (const NodeSchema& row : node_schemas()) {
    if (row.example.empty()) continue;
    bool found = false;
    parse(std::string(row.example)).root().value().each_node([&](const Node& node) {
      found = found || node.type() == row.type;
    });
    EXPECT_TRUE(found) << row.name << " in " << row.example;
  }
}

// `inspect` and the streaming printer share no layout code.
TEST(NodeTypes, EachExamplePrintsAsItsValueInspects) {
  for (const NodeSchema& row : node_schemas()) {
    const Tree tree = parse(std::string(row.example));
    for (const bool keep : {false, true}) {
      const TransformOptions options = {keep, keep, keep};
      std::string printed;
      write_ruby(*Access::document(tree), options, [&](std::string_view piece) { printed += piece; });
      EXPECT_EQ(printed, tree.transform(options).inspect() + '\n');
    }
  }
}

}  // namespace
}  // namespace rubynode::internal
