#include "cli/io/file_finder.hpp"

#include <fnmatch.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <iostream>

#include "base/source.hpp"
#include "cli/format/errors.hpp"

namespace rubynode::cli {
namespace {

namespace fs = std::filesystem;

bool has_ruby_name(std::string_view path) {
  constexpr std::string_view kEndings[] = {".rb", ".rake", ".gemspec", ".ru", "/Gemfile", "/Rakefile"};
  return std::any_of(std::begin(kEndings), std::end(kEndings),
                     [path](std::string_view ending) { return path.ends_with(ending); });
}

// `./vendor/` means `vendor`.
std::string plain_glob(std::string_view glob) {
  if (glob.starts_with("./")) glob.remove_prefix(2);
  if (glob.ends_with('/')) glob.remove_suffix(1);
  return std::string(glob);
}

// These questions are answered from the folder's listing, without a system call for each entry.
fs::file_type listed_type(const fs::directory_entry& entry) {
  std::error_code reported_when_visited;
  if (entry.is_symlink(reported_when_visited)) return fs::file_type::symlink;
  if (entry.is_directory(reported_when_visited)) return fs::file_type::directory;
  return entry.is_regular_file(reported_when_visited) ? fs::file_type::regular : fs::file_type::unknown;
}

}  // namespace

FileFinder::FileFinder(const Inputs& inputs) : inputs_(inputs) {
  for (const std::string& glob : inputs.excludes) excludes_.push_back(plain_glob(glob));
  if (inputs.files_from == "-") {
    list_ = &std::cin;
  } else if (inputs.files_from) {
    list_file_.open(*inputs.files_from);
    if (!list_file_) throw system_failure(*inputs.files_from, errno);
    list_ = &list_file_;
  }
}

std::optional<std::string> FileFinder::next() {
  while (true) {
    if (folders_.empty()) {
      std::optional<std::string> path = next_named();
      if (!path || visit_named(*path)) return path;
    } else if (std::vector<Entry>& entries = folders_.back().entries; entries.empty()) {
      folders_.pop_back();
    } else {
      Entry entry = std::move(entries.back());
      entries.pop_back();
      if (visit(entry)) return std::move(entry.path);
    }
  }
}

std::optional<std::string> FileFinder::next_named() {
  if (paths_taken_ < inputs_.paths.size()) return inputs_.paths[paths_taken_++];
  if (!list_) return std::nullopt;
  for (std::string line; std::getline(*list_, line);) {
    constexpr std::string_view kMark = internal::Source::kByteOrderMark;
    if (line.starts_with(kMark)) line.erase(0, kMark.size());
    if (line.ends_with('\r')) line.pop_back();
    if (line.find('\0') != std::string::npos) {
      list_ = nullptr;
      throw Failure(*inputs_.files_from +
                    ": a NUL byte in the list of paths; give one a line, and no UTF-16");
    }
    if (!line.empty()) return line == "-" ? "./-" : line;
  }
  if (std::exchange(list_, nullptr)->bad()) throw system_failure(*inputs_.files_from, errno);
  return std::nullopt;
}

bool FileFinder::visit_named(const std::string& path) {
  if (path == "-") return true;
  std::error_code reported_when_read;
  if (!fs::is_directory(path, reported_when_read)) return !excluded(path, 0, FNM_LEADING_DIR);
  named_length_ = path.size();
  enter(path);
  return false;
}

bool FileFinder::visit(const Entry& entry) {
  if (entry.path.ends_with("/.git") || excluded(entry.path, named_length_, 0)) return false;
  fs::file_type type = entry.type;
  std::error_code error;
  if (type == fs::file_type::symlink || type == fs::file_type::unknown) {
    type = fs::status(entry.path, error).type();
  }
  if (type == fs::file_type::directory) {
    enter(entry.path);
    return false;
  }
  if (!has_ruby_name(entry.path) && error != std::errc::too_many_symbolic_link_levels) return false;
  if (error) throw system_failure(entry.path, error.value());
  // Reading a pipe or a device that nobody asked for might never end.
  if (type != fs::file_type::regular) throw Failure(entry.path + ": not a regular file");
  return true;
}

void FileFinder::enter(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) throw system_failure(path, errno);
  Folder folder = {{status.st_dev, status.st_ino}, {}};
  for (const Folder& outer : folders_) {
    if (outer.identity == folder.identity) throw Failure(path + ": symbolic link loop");
  }
  std::error_code error;
  for (fs::directory_iterator at(path, error); !error && at != fs::directory_iterator();
       at.increment(error)) {
    folder.entries.push_back({at->path().native(), listed_type(*at)});
  }
  if (error) throw system_failure(path, error.value());
  std::sort(folder.entries.begin(), folder.entries.end(),
            [](const Entry& left, const Entry& right) { return left.path > right.path; });
  folders_.push_back(std::move(folder));
}

// A glob may match the whole path, or its end from any component that begins at or after `first_component`.
bool FileFinder::excluded(const std::string& path, std::size_t first_component, int match_flags) const {
  for (const std::string& glob : excludes_) {
    for (std::size_t at = path.starts_with("./") ? 2 : 0, whole = at; at < path.size(); ++at) {
      const bool candidate = at == whole || (at >= first_component && path[at - 1] == '/');
      if (candidate && fnmatch(glob.c_str(), &path[at], match_flags) == 0) return true;
    }
  }
  return false;
}

}  // namespace rubynode::cli
