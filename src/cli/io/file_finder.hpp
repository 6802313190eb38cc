#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "cli/io/inputs.hpp"

namespace rubynode::cli {

// Turns paths and a list of paths into files, one at a time.
class FileFinder {
 public:
  explicit FileFinder(const Inputs& inputs);

  // Nothing at the end. Throws Failure for a path that cannot be followed and project::SettingsError for
  // faulty settings, and can be called again after either.
  std::optional<std::string> next();
  // The lines for standard error that have come up since the last call.
  std::string take_warnings() { return std::exchange(warnings_, {}); }
  // Leaves out one more folder.
  void skip(std::string real_path) { skipped_ = std::move(real_path); }

 private:
  // A "real" path is absolute and free of links.
  using RealPaths = std::unordered_set<std::string>;

  struct Entry {
    std::string name;
    // Of the entry itself: a link is a `symlink`.
    std::filesystem::file_type type;
  };
  struct Place {
    // As the user would write it.
    std::string path;
    std::string real;
    // The `exclude:` of each project that the walk has been in on its way here.
    std::vector<const project::Globs*> excludes = {};

    void add_excludes_of(const project::Project* project);
    [[nodiscard]] Place inside(const std::string& name) const;
  };
  struct Folder {
    Place place;
    const RealPaths* ignored;
    // Those not yet visited, the next one last.
    std::vector<Entry> entries;
  };

  std::optional<std::string> find_next();
  std::optional<std::string> next_named();
  // Each says whether the path is one to give. A folder is entered.
  bool visit_named(const std::string& path);
  bool visit(const Place& place, std::filesystem::file_type type);
  bool visit_link(const std::string& path);
  // `ignored` is that of the folder above, or null if we did not come from there.
  void enter(const Place& place, const RealPaths* ignored);

  const RealPaths& ignored_in(const Place& folder);
  [[nodiscard]] bool left_out(const Place& place, std::size_t first_component,
                              const RealPaths& ignored) const;
  [[nodiscard]] bool excluded(const std::string& path, std::size_t first_component, int match_flags) const;
  // Whether a walk of a named folder comes to this real path without following a link.
  bool is_walked(const std::string& real);
  bool is_walked_from(Place place, const std::string& real);
  [[nodiscard]] bool copies() const { return inputs_.purpose == Purpose::copy; }
  [[nodiscard]] bool edits() const { return inputs_.purpose != Purpose::read && !copies(); }
  // False for a file that is to be edited and was met before.
  bool claim(const std::string& real);

  const Inputs& inputs_;
  std::vector<std::string> excludes_;
  std::size_t paths_taken_ = 0;
  std::ifstream list_file_;
  std::istream* list_ = nullptr;
  // The folder that was named, and those inside it that are being walked.
  std::vector<Folder> folders_;
  // Git's answers, by real path.
  std::unordered_map<std::string, RealPaths> ignored_;
  // The folders among the operands, once a link has made them matter.
  std::optional<std::vector<Place>> named_folders_;
  std::string skipped_;
  RealPaths claimed_;
  std::string warnings_;
  std::unordered_set<std::string> settings_errors_;
  bool warned_about_git_ = false;
};

}  // namespace rubynode::cli
