#include "project/project.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <sstream>
#include <utility>

#include "base/ruby_versions.hpp"

namespace rubynode::project {
namespace {

constexpr std::string_view kSettingsName = ".rubynode.yml";
constexpr std::string_view kVersionName = ".ruby-version";

// Nothing for `system`, `jruby-9.4.8.0` and whatever else does not tell the version of the language.
std::optional<RubyVersion> version_named_by(std::string_view word) {
  if (word.starts_with("ruby-")) word.remove_prefix(word.find('-') + 1);
  const char* const end = word.data() + word.size();
  unsigned major = 0;
  const auto [dot, error] = std::from_chars(word.data(), end, major);
  if (error != std::errc()) return std::nullopt;
  // Version managers take `3` for the newest 3.x.
  unsigned minor = ~0U;
  if (dot != end && (*dot != '.' || std::from_chars(dot + 1, end, minor).ec != std::errc()))
    return std::nullopt;
  return internal::nearest_ruby_version(major, minor);
}

std::optional<RubyVersion> version_in_file(const std::string& path) {
  const std::string text = read_settings_file(path);
  if (text.find('\0') != std::string::npos)
    throw SettingsError(path + ": a NUL byte; save it as UTF-8, not UTF-16");
  std::istringstream words(text);
  std::string word;
  while (words >> word && word.starts_with('#')) std::getline(words, word);
  return version_named_by(word);
}

}  // namespace

void Markers::add(std::string_view name) {
  settings = settings || name == kSettingsName;
  ruby_version = ruby_version || name == kVersionName;
  any = any || settings || ruby_version || name == "Gemfile" || name.ends_with(".gemspec");
}

Project::Project(std::string real_folder, Markers markers) : folder(std::move(real_folder)) {
  if (markers.settings) {
    settings = read_yaml(std::filesystem::path(folder) / kSettingsName);
    settings.allow_keys({"syntax", "target", "exclude", "rules", "warnings"});
  }
  if (const Yaml* const syntax = settings.find("syntax"))
    is_extended = syntax->as_one_of({"ruby", "ruby++"}, "syntax") == "ruby++";
  if (const Yaml* const list = settings.find("exclude"))
    excludes = Globs(folder, *list, Globs::Start::any_folder);
  if (const Yaml* const version = settings.find("target")) {
    target = ruby_version(version->as_text());
    if (!target) version->fail("unknown target '" + version->text + "'; give " + internal::known_versions());
  } else if (markers.ruby_version) {
    target = version_in_file(std::filesystem::path(folder) / kVersionName);
  }
}

}  // namespace rubynode::project
