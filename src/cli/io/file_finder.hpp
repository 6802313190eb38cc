#pragma once

#include <sys/types.h>

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/io/inputs.hpp"

namespace rubynode::cli {

// Turns paths and a list of paths into files, one at a time, so memory does not grow with their number.
class FileFinder {
 public:
  explicit FileFinder(const Inputs& inputs);

  // Nothing at the end. Throws Failure for a path that cannot be followed, and can be called again after it.
  std::optional<std::string> next();

 private:
  struct Entry {
    std::string path;
    // Of the entry itself: a link is a `symlink`.
    std::filesystem::file_type type;
  };
  struct Folder {
    std::pair<dev_t, ino_t> identity;
    // Those not yet visited, the next one last.
    std::vector<Entry> entries;
  };

  std::optional<std::string> next_named();
  // Each says whether the path is a file to read. A folder is entered instead.
  bool visit_named(const std::string& path);
  bool visit(const Entry& entry);
  void enter(const std::string& path);
  [[nodiscard]] bool excluded(const std::string& path, std::size_t first_component, int match_flags) const;

  const Inputs& inputs_;
  std::vector<std::string> excludes_;
  std::size_t paths_taken_ = 0;
  std::ifstream list_file_;
  std::istream* list_ = nullptr;
  // The folder that was named, and those inside it that are being walked.
  std::vector<Folder> folders_;
  std::size_t named_length_ = 0;
};

}  // namespace rubynode::cli
