#include "project/ruby_files.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include "base/source.hpp"

namespace rubynode::project {
namespace {

constexpr std::string_view kRubyExtensions[] = {".rb",       ".rake",    ".gemspec",   ".ru",    ".arb",
                                                ".axlsx",    ".builder", ".gemfile",   ".irbrc", ".jb",
                                                ".jbuilder", ".podspec", ".prawn",     ".pryrc", ".rabl",
                                                ".rbw",      ".ruby",    ".simplecov", ".thor"};

constexpr std::string_view kRubyNames[] = {
    "Appfile",     "Appraisals", "Berksfile",   "Brewfile",   "Capfile",  "Cheffile", "Dangerfile",
    "Deliverfile", "Fastfile",   "Gemfile",     "Guardfile",  "Gymfile",  "Jarfile",  "Matchfile",
    "Mavenfile",   "Pluginfile", "Podfile",     "Puppetfile", "Rakefile", "Scanfile", "Snapfile",
    "Steepfile",   "Thorfile",   "Vagrantfile", "rakefile"};

std::string_view name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view extension_of(std::string_view path) {
  const std::string_view name = name_of(path);
  return name.substr(std::min(name.rfind('.'), name.size()));
}

// ruby, ruby3.1, rubynode, jruby...
bool starts_ruby(std::string_view command) {
  return name_of(command).starts_with("ruby") || command.ends_with("ruby");
}

}  // namespace

bool has_ruby_name(std::string_view path) {
  return std::ranges::count(kRubyExtensions, extension_of(path)) > 0 ||
         std::ranges::count(kRubyNames, name_of(path)) > 0;
}

bool has_erb_name(std::string_view path) { return path.ends_with(".erb") || path.ends_with(".rhtml"); }

bool has_ruby_shebang(const std::string& path) {
  // Linux reads no more of it either.
  std::array<char, 256> bytes{};
  std::ifstream(path, std::ios::binary).getline(bytes.data(), bytes.size());
  std::string_view line = bytes.data();
  constexpr std::string_view kMark = internal::Source::kByteOrderMark;
  if (line.starts_with(kMark)) line.remove_prefix(kMark.size());
  if (!line.starts_with("#!")) return false;

  std::istringstream words(std::string(line.substr(2)));
  std::string word;
  words >> word;
  if (name_of(word) != "env") return starts_ruby(word);
  // As in `env -S bundle exec ruby`.
  while (words >> word && !word.starts_with('#')) {
    if (word.find('=') == std::string::npos && starts_ruby(word)) return true;
  }
  return false;
}

bool is_ruby_command(const std::string& path) {
  const std::string_view extension = extension_of(path);
  return (extension.empty() || extension.ends_with("cgi") || access(path.c_str(), X_OK) == 0) &&
         has_ruby_shebang(path);
}

}  // namespace rubynode::project
