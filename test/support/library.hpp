#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "parse/parse_document.hpp"

namespace rubynode::internal {

inline bool is_listed_as_invalid(const std::filesystem::path& path_in_library) {
  std::ifstream list(RUBYNODE_SOURCE_DIR "/test/support/invalid_library_files.txt");
  for (std::string line; std::getline(list, line);) {
    if (line == path_in_library) return true;
  }
  return false;
}

// Checks each program in Ruby's own library, or in the folder that $RUBYNODE_LIBRARY names.
// `problem` gives an empty string for one that passes.
template <typename Check>
void expect_of_every_file(Check problem) {
  const char* const chosen = std::getenv("RUBYNODE_LIBRARY");
  const std::filesystem::path folder = chosen ? chosen : "/usr/lib/ruby";
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".rb" || !entry.is_regular_file()) continue;
    std::ostringstream source;
    source << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    const auto document = parse_document(source.str(), {.strict = true});
    if (!document->diagnostics.empty()) {
      EXPECT_TRUE(is_listed_as_invalid(entry.path().lexically_relative(folder)))
          << entry.path() << ": " << document->diagnostics.problems().front().message;
      continue;
    }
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
