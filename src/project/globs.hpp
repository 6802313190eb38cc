#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "project/yaml.hpp"

namespace rubynode::project {

// Globs for the paths below one folder. `*` matches `/` too, and `**/` any number of folders, even none.
class Globs {
 public:
  // Where a glob may begin to match. One that begins with `/` or `./` always does so at the top.
  enum class Start : std::uint8_t { top, any_folder };

  Globs() = default;
  // `folder` and the paths below are absolute and free of links. Throws SettingsError.
  Globs(std::string folder, const Yaml& list, Start start);

  [[nodiscard]] bool empty() const { return globs_.empty(); }
  [[nodiscard]] bool name(const std::string& path) const { return match(path, 0); }
  // Whether they name the path, or a folder that holds it.
  [[nodiscard]] bool cover(const std::string& path) const;

 private:
  [[nodiscard]] bool match(const std::string& path, int flags) const;

  // With a `/` at its end.
  std::string folder_;
  // As `fnmatch` takes them.
  std::vector<std::string> globs_;
};

}  // namespace rubynode::project
