// Round trips over Ruby's own library, or over the folder that $RUBYNODE_LIBRARY names.

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "code/write/lower.hpp"
#include "support/library.hpp"
#include "unparse/printing.hpp"

namespace rubynode::internal {
namespace {

// The one thing that printing may change is the value of `__LINE__`.
std::shared_ptr<Document> with_line_zero(std::shared_ptr<Document> document) {
  walk(document->root, [](NODE& node) {
    if (node.type == NODE_LIT && node.has(Mark::keyword)) node.u1 = Slot::of_integer(0);
  });
  return document;
}

void expect_of_every_program(const std::function<std::string(const std::shared_ptr<Document>&)>& problem) {
  expect_of_every_file([=](const auto& document) { return problem(with_line_zero(document)); });
}

TEST(Library, PrintsToTheSameTreeWithTheSameMarks) {
  expect_of_every_program([](const std::shared_ptr<Document>& document) {
    return difference(*document, *with_line_zero(parsed(printed(*document), {.strict = true})),
                      Likeness::spelling);
  });
}

TEST(Library, PrintsToTheSameTreeWithoutMarksOrWrappers) {
  expect_of_every_program([](const std::shared_ptr<Document>& document) {
    forget_spelling(*document);
    return difference(*document, *parsed(printed(*document), {.strict = true}), Likeness::meaning);
  });
}

// To `lower`, a node that is marked for no reason is one that a rule has respelt in its own words.
TEST(Library, KeepsItsTreeLinesAndCommentsWhenSomeNodesAreLowered) {
  int files = 0;
  int changed = 0;
  expect_of_every_program([&](const std::shared_ptr<Document>& document) -> std::string {
    walk(document->root, [](NODE& node) {
      if (is_any<NODE_CALL, NODE_FCALL, NODE_LASGN, NODE_AND, NODE_HASH, NODE_IF, NODE_DEFN, NODE_ITER>(
              &node) &&
          node.range.begin % 3 == 0)
        node.marks |= Mark::extension;
    });
    const std::string text = code::lower(document);
    const std::string_view source = document->source.text();
    ++files;
    changed += text == source ? 0 : 1;
    if (std::ranges::count(text, '\n') != std::ranges::count(source, '\n')) return "another number of lines";
    for (const Range comment : document->comments) {
      if (text.find(document->source.text(comment)) == std::string::npos) return "a comment is lost";
    }
    return difference(*document, *with_line_zero(parsed(text, {.strict = true})), Likeness::meaning);
  });
  std::cout << changed << " of " << files << " files changed\n";
  EXPECT_LT(changed, files / 10);
}

}  // namespace
}  // namespace rubynode::internal
