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

inline std::string first_error(const Document& document) {
  const Problem& problem = document.diagnostics.problems().front();
  const Source& source = document.source;
  return problem.message + ", in line " + std::to_string(source.line(problem.range.begin)) + ": " +
         std::string(source.text(source.line_range(problem.range.begin)));
}

// Checks each program in Ruby's own library, or in the folder that $RUBYNODE_LIBRARY names.
// `problem` gives an empty string for one that passes.
template <typename Check>
void expect_of_every_file(Check problem) {
  const char* const chosen = std::getenv("RUBYNODE_LIBRARY");
  const std::filesystem::path folder = chosen ? chosen : "/usr/lib/ruby";
  // A change to the grammar can fail hundreds of files for one reason.
  constexpr int kMostShown = 3;
  int files = 0;
  int failures = 0;
  std::string shown;
  const auto fail = [&](const std::filesystem::path& path, const std::string& reason) {
    if (!reason.empty() && ++failures <= kMostShown) shown += path.string() + ": " + reason + '\n';
  };
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".rb" || !entry.is_regular_file()) continue;
    std::ostringstream source;
    source << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    const auto document = parse_document(source.str(), {.strict = true});
    if (!document->diagnostics.empty()) {
      if (!is_listed_as_invalid(entry.path().lexically_relative(folder)))
        fail(entry.path(), first_error(*document));
      continue;
    }
    ++files;
    try {
      fail(entry.path(), problem(document));
    } catch (const std::runtime_error& error) {
      fail(entry.path(), error.what());
    }
  }
  if (failures > 0) ADD_FAILURE() << failures << " files fail, first:\n" << shown;
  EXPECT_GT(files, 500);
}

}  // namespace rubynode::internal
