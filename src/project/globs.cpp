#include "project/globs.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace rubynode::project {
namespace {

constexpr std::string_view kAnyFolders = "**/";
constexpr std::size_t kMostSpellings = 64;

// `fnmatch` has no `**/`, so each is spelt out twice: as no folder, and as some.
std::vector<std::string> spellings_of(const Yaml& entry, Globs::Start start) {
  std::string_view glob = entry.as_text();
  // All that a folder holds is that folder.
  for (const std::string_view ending : {"/", "/*", "/**"}) {
    if (glob.ends_with(ending)) glob.remove_suffix(ending.size());
  }
  std::vector<std::string> spellings = {""};
  if (glob.starts_with('/') || glob.starts_with("./")) {
    glob.remove_prefix(glob.find('/') + 1);
  } else if (start == Globs::Start::any_folder) {
    spellings.emplace_back("*/");
  }
  if (glob == ".") glob = "*";
  while (true) {
    const std::size_t stars = glob.find(kAnyFolders);
    for (std::string& spelling : spellings) spelling += glob.substr(0, stars);
    if (stars == std::string_view::npos) return spellings;
    glob.remove_prefix(stars + kAnyFolders.size());
    for (std::size_t index = spellings.size(); index-- > 0;) spellings.push_back(spellings[index] + "*/");
    if (spellings.size() > kMostSpellings) entry.fail("this glob has too many '**/'");
  }
}

}  // namespace

Globs::Globs(std::string folder, const Yaml& list, Start start) : folder_(std::move(folder)) {
  if (!folder_.ends_with('/')) folder_ += '/';
  for (const Yaml& entry : list.as_list()) {
    if (entry.as_text().starts_with('!') || entry.text.find('{') != std::string::npos)
      entry.fail("a glob has neither '!' nor '{a,b}'; list each path");
    for (std::string& spelling : spellings_of(entry, start)) globs_.push_back(std::move(spelling));
  }
}

bool Globs::cover(const std::string& path) const { return match(path, FNM_LEADING_DIR); }

bool Globs::match(const std::string& path, int flags) const {
  return path.starts_with(folder_) && std::ranges::any_of(globs_, [&](const std::string& glob) {
           return fnmatch(glob.c_str(), &path[folder_.size()], flags) == 0;
         });
}

}  // namespace rubynode::project
