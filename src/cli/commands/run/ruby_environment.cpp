#include "cli/commands/run/ruby_environment.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <optional>
#include <sstream>
#include <string_view>

#include "cli/format/errors.hpp"
#include "cli/io/streams.hpp"
#include "cli/io/temporary_file.hpp"
#include "load/memory_file.hpp"
#include "load/own_folder.hpp"

// native/CMakeLists.txt makes them.
extern "C" const char rubynode_carried_files[];
extern "C" const char rubynode_carried_digest[];

namespace rubynode::cli {
namespace {

constexpr std::string_view kLoaderFolder = "rubynode-loader-";

struct CarriedFile {
  std::string_view name;
  std::string_view bytes;
};

std::vector<CarriedFile> carried_files() {
  std::vector<CarriedFile> files;
  for (const char* at = rubynode_carried_files; *at != '\0'; at += files.back().bytes.size()) {
    const std::string_view name = at;
    std::uint32_t size = 0;
    std::memcpy(&size, at + name.size() + 1, sizeof size);
    at += name.size() + 1 + sizeof size;
    files.push_back({name, {at, size}});
  }
  return files;
}

std::string environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value ? value : "";
}

// RUBYOPT and RUBYLIB have no way to quote.
bool can_load_from(const std::string& folder) {
  struct statvfs file_system {};
  return folder.find_first_of(" \t\r\n:") == std::string::npos &&
         statvfs(folder.c_str(), &file_system) == 0 && (file_system.f_flag & ST_NOEXEC) == 0;
}

bool unpack(const CarriedFile& carried, const std::string& folder) {
  const std::filesystem::path path = std::filesystem::path(folder) / carried.name;
  std::error_code is_missing;
  if (std::filesystem::file_size(path, is_missing) == carried.bytes.size()) return true;
  for (std::size_t end = 0; (end = carried.name.find('/', end + 1)) != std::string_view::npos;) {
    if (!load::make_own_folder(std::filesystem::path(folder) / carried.name.substr(0, end))) return false;
  }
  constexpr mode_t kMode = 0644;
  TemporaryFile file(path);
  const int descriptor = file.descriptor().number();
  return descriptor >= 0 && write_all(descriptor, carried.bytes) == 0 && fchmod(descriptor, kMode) == 0 &&
         fsync(descriptor) == 0 && file.replace_target();
}

// Each binary has a folder of its own, named for what it carries.
std::string unpacked_folder() {
  const std::vector<CarriedFile> files = carried_files();
  const std::optional<std::string> own = load::own_folder(
      std::string(kLoaderFolder) + rubynode_carried_digest, [&files](const std::string& folder) {
        return can_load_from(folder) &&
               std::ranges::all_of(files, [&](const CarriedFile& file) { return unpack(file, folder); });
      });
  if (own) return *own;
  throw Failure(
      "no folder will take the loader's files; set XDG_CACHE_HOME to one that you can write to, "
      "with no space or colon in its path");
}

// What an outer rubynode has put in the list goes, since a Ruby can read only one language.
void put_first(const char* variable, std::string list, char separator) {
  std::istringstream items(environment_variable(variable));
  for (std::string item; std::getline(items, item, separator);) {
    if (item.find(kLoaderFolder) == std::string::npos) list += separator + item;
  }
  setenv(variable, list.c_str(), 1);
}

}  // namespace

RubyEnvironment::RubyEnvironment() : folder_(unpacked_folder()) {
  put_first("RUBYLIB", folder_, ':');
  put_first("RUBYOPT", "-r" + file("start.rb"), ' ');
}

void RubyEnvironment::hand_over_script(const std::string& name, const std::string& lowered) const {
  const int text = load::memory_file(lowered);
  const bool is_input = name == "-";
  const int inherited = is_input ? dup2(text, STDIN_FILENO) : fcntl(text, F_DUPFD, STDERR_FILENO + 1);
  if (inherited < 0) throw system_failure(name, errno);
  if (is_input) return vouch_for_script(name);
  const std::string fields = std::to_string(inherited) + ',' + std::to_string(lowered.size()) + ',' + name;
  setenv("RUBYNODE_SCRIPT", fields.c_str(), 1);
  put_first("LD_PRELOAD", file("native.so"), ':');
}

void RubyEnvironment::vouch_for_script(const std::string& name) {
  setenv("RUBYNODE_SCRIPT", (",," + name).c_str(), 1);
}

void become(std::vector<std::string> command, const std::string& if_missing) {
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  execvp(words.front(), words.data());
  throw errno == ENOENT ? Failure(if_missing) : system_failure("cannot run " + command.front(), errno);
}

}  // namespace rubynode::cli
