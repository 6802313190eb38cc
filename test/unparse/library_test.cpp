// Round trips over Ruby's own library, or over the folder that $RUBYNODE_LIBRARY names.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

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

// `problem` is empty for a file that passes.
void expect_of_every_file(std::string (*problem)(const std::shared_ptr<Document>&)) {
  const char* const folder = std::getenv("RUBYNODE_LIBRARY");
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder ? folder : "/usr/lib/ruby")) {
    if (entry.path().extension() != ".rb" || !entry.is_regular_file()) continue;
    std::ostringstream source;
    source << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    const auto document = parse_document(source.str(), {.strict = true});
    // Some `.rb` files are templates.
    if (!document->diagnostics.empty()) continue;
    ++files;
    try {
      EXPECT_EQ(problem(with_line_zero(document)), "") << entry.path();
    } catch (const std::runtime_error& error) {
      ADD_FAILURE() << entry.path() << ": " << error.what();
    }
  }
  EXPECT_GT(files, 500);
}

TEST(Library, PrintsToTheSameTreeWithTheSameMarks) {
  expect_of_every_file([](const std::shared_ptr<Document>& document) {
    return difference(*document, *with_line_zero(parsed(printed(*document), {.strict = true})),
                      Likeness::spelling);
  });
}

TEST(Library, PrintsToTheSameTreeWithoutMarksOrWrappers) {
  expect_of_every_file([](const std::shared_ptr<Document>& document) {
    forget_spelling(*document);
    return difference(*document, *parsed(printed(*document), {.strict = true}), Likeness::meaning);
  });
}

TEST(Library, KeepsItsTreeAndItsLinesWhenSomeNodesAreReprinted) {
  expect_of_every_file([](const std::shared_ptr<Document>& document) -> std::string {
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
