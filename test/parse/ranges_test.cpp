// Where nodes, comments and heredocs lie in the source.

#include <gtest/gtest.h>

#include <algorithm>

#include "parse/parsing.hpp"
#include "support/library.hpp"

namespace rubynode::internal {
namespace {

bool in_a_heredoc(const Document& document, Range range) {
  return std::any_of(document.heredocs.begin(), document.heredocs.end(),
                     [&](const Heredoc& heredoc) { return heredoc.body.contains(range); });
}

bool opens_a_heredoc(const Document& document, const NODE& node) {
  return std::any_of(document.heredocs.begin(), document.heredocs.end(),
                     [&](const Heredoc& heredoc) { return node.range.begin == heredoc.opener.begin; });
}

// The first child that lies outside its parent, if any.
std::string stray_child(const std::shared_ptr<Document>& document) {
  std::string found;
  walk(document->root, [&](const NODE& parent) {
    for (const Slot slot : parent.slots()) {
      const NODE* const child = slot.node();
      if (!child || !found.empty()) continue;
      const bool nests = parent.range.contains(child->range) ||
                         (opens_a_heredoc(*document, parent) && in_a_heredoc(*document, child->range));
      if (nests && child->range.begin <= child->range.end) continue;
      found = std::string(name_of(child->type)) + " in " + std::string(name_of(parent.type)) + " on line " +
              std::to_string(document->source.line(child->range.begin));
    }
  });
  return found;
}

TEST(Ranges, NestOverARealLibrary) { expect_of_every_file(stray_child); }

TEST(Ranges, NestInEveryNodeType) {
  for (const NodeSchema& row : node_schemas()) {
    EXPECT_EQ(stray_child(parse_document(std::string(row.example), {})), "") << row.example;
  }
}

// The text of each node of the type, with bars between them.
std::string texts(const char* source, NodeType type) {
  const auto document = parse_document(source, {});
  std::string found = errors_of(*document);
  walk(document->root, [&](const NODE& node) {
    if (node.type == type) found.append(found.empty() ? "" : "|").append(document->source.text(node.range));
  });
  return found;
}

TEST(Ranges, CoverWhatWasWritten) {
  EXPECT_EQ(texts(" a.b(1) .c 2 # note\n", NODE_CALL), "a.b(1) .c 2|a.b(1)");
  EXPECT_EQ(texts("a && b && c && d", NODE_AND), "a && b && c && d|b && c && d|c && d");
  EXPECT_EQ(texts("if a\n b\nelsif c\n d\nelse\n e\nend", NODE_IF),
            "if a\n b\nelsif c\n d\nelse\n e\nend|elsif c\n d\nelse\n e");
  EXPECT_EQ(texts("[1, 2, 3]", NODE_ARRAY), "[1, 2, 3]|2, 3|3");
  EXPECT_EQ(texts("x = ( 1 )", NODE_NEWLINE), "x = ( 1 )|( 1 )");
  EXPECT_EQ(texts("f -1, +2, :a, b: 3", NODE_LIT), "-1|+2|:a|b:|3");
  EXPECT_EQ(texts("f 1 do |a| end", NODE_ITER), "f 1 do |a| end");
  EXPECT_EQ(texts("f(<<A, 1)\n#{b}\nA\n", NODE_FCALL), "f(<<A, 1)");
  EXPECT_EQ(texts("f(<<A, 1)\n#{b}\nA\n", NODE_DSTR), "<<A");
  EXPECT_EQ(texts("f(<<A, 1)\n#{b}\nA\n", NODE_EVSTR), "#{b}");
  EXPECT_EQ(texts("def f(a = 1, &b)\n  a\nend", NODE_SCOPE), "(a = 1, &b)\n  a");
}

TEST(Ranges, OfWhatIsNotInTheTree) {
  const auto document =
      parse_document("<<A # one\r\n#{1 # two\n}\nA\n=begin\n=end\nb\n  # three\n  .c\n__END__\ndata", {});
  const Source& source = document->source;
  std::string comments;
  for (const Range comment : document->comments) comments.append(source.text(comment)).append("|");
  EXPECT_EQ(comments, "# one|# two|=begin\n=end\n|# three|");
  ASSERT_EQ(document->heredocs.size(), 1U);
  EXPECT_EQ(source.text(document->heredocs[0].body), "#{1 # two\n}\n");
  EXPECT_EQ(source.text(document->heredocs[0].terminator), "A\n");
  EXPECT_EQ(source.text(document->data.value()), "data");
}

}  // namespace
}  // namespace rubynode::internal
