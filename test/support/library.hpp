#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "parse/parse_document.hpp"

namespace rubynode::internal {

// Checks each program in Ruby's own library, or in the folder that $RUBYNODE_LIBRARY names.
// `problem` gives an empty string for one that passes.
template <typename Check>
void expect_of_every_file(Check problem) {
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
      EXPECT_EQ(problem(document), "") << entry.path();
    } catch (const std::runtime_error& error) {
      ADD_FAILURE() << entry.path() << ": " << error.what();
    }
  }
  EXPECT_GT(files, 500);
}

}  // namespace rubynode::internal
