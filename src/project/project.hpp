#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "project/globs.hpp"
#include "project/yaml.hpp"
#include "rubynode/parse_options.hpp"

namespace rubynode::project {

// Which of the files that make a folder a project it has.
struct Markers {
  // Takes note of one entry of the folder.
  void add(std::string_view name);

  bool any = false;
  bool settings = false;
  bool ruby_version = false;
};

// What a project says about its files; docs/projects.md has the keys.
struct Project {
  // Throws SettingsError.
  Project(std::string real_folder, Markers markers);

  // Absolute and free of links.
  std::string folder;
  // Its .rubynode.yml, from which `lint` takes the rules.
  Yaml settings;
  // Ruby++ rather than plain Ruby.
  bool is_extended = false;
  std::optional<RubyVersion> target;
  Globs excludes;
};

}  // namespace rubynode::project
