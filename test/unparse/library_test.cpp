// Round trips over Ruby's own library, or over the folder that $RUBYNODE_LIBRARY names.

#include <gtest/gtest.h>

#include <algorithm>

#include "support/library.hpp"
#include "unparse/printing.hpp"
#include "unparse/splice.hpp"

namespace rubynode::internal {
namespace {

// The one thing that printing may change is the value of `__LINE__`.
std::shared_ptr<Document> with_line_zero(std::shared_ptr<Document> document) {
  walk(document->root, [](NODE& node) {
    if (node.type == NODE_LIT && node.has(Mark::keyword)) node.u1 = Slot::of_integer(0);
  });
  return document;
}

void expect_of_every_program(std::string (*problem)(const std::shared_ptr<Document>&)) {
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

TEST(Library, KeepsItsTreeAndItsLinesWhenSomeNodesAreReprinted) {
  expect_of_every_program([](const std::shared_ptr<Document>& document) -> std::string {
    const std::string text = splice(*document, [](const NODE& node) {
      const bool chosen = node.type == NODE_CALL || node.type == NODE_FCALL || node.type == NODE_LASGN ||
                          node.type == NODE_AND || node.type == NODE_HASH || node.type == NODE_IF;
      return chosen && node.range.begin % 3 == 0;
    });
    const std::string_view source = document->source.text();
    if (std::count(text.begin(), text.end(), '\n') != std::count(source.begin(), source.end(), '\n')) {
      return "another number of lines";
    }
    return difference(*document, *with_line_zero(parsed(text, {.strict = true})), Likeness::meaning);
  });
}

}  // namespace
}  // namespace rubynode::internal
