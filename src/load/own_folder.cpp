#include "load/own_folder.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <utility>

namespace rubynode::load {
namespace {

std::string path_in(const char* variable, const char* below = "") {
  const char* const value = std::getenv(variable);
  return value && *value == '/' ? std::string(value) + below : "";
}

// The cache holds users' code, so nobody else may read it either.
bool make_private_folder(const std::string& path) {
  mkdir(path.c_str(), S_IRWXU);
  return make_own_folder(path) && (chmod(path.c_str(), S_IRWXU) == 0 || errno == EROFS);
}

// As under `sudo -E`. What root made there would lock its owner out.
bool is_another_users(const std::filesystem::path& place) {
  struct stat status {};
  return geteuid() == 0 &&
         (stat(place.c_str(), &status) == 0 || stat(place.parent_path().c_str(), &status) == 0) &&
         status.st_uid != 0 && (status.st_mode & S_IWOTH) == 0;
}

}  // namespace

bool make_own_folder(const std::string& path) {
  constexpr mode_t kMode = 0755;
  mkdir(path.c_str(), kMode);
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

std::optional<std::string> own_folder(std::string_view name,
                                      const std::function<bool(const std::string&)>& is_usable) {
  const std::string temporary = "/rubynode-" + std::to_string(geteuid());
  const std::pair<std::string, std::string> places[] = {{path_in("XDG_CACHE_HOME"), "/rubynode"},
                                                        {path_in("HOME", "/.cache"), "/rubynode"},
                                                        {path_in("TMPDIR"), temporary},
                                                        {"/tmp", temporary}};
  for (const auto& [place, inside] : places) {
    if (place.empty() || is_another_users(place)) continue;
    mkdir(place.c_str(), S_IRWXU);
    std::error_code gives_empty_path;
    const std::string real = std::filesystem::canonical(place, gives_empty_path);
    std::string folder = (real + inside).append(1, '/').append(name);
    if (!real.empty() && make_own_folder(real + inside) && make_own_folder(folder) &&
        make_private_folder(cache_in(folder)) && is_usable(folder)) {
      return folder;
    }
  }
  return std::nullopt;
}

std::string cache_in(const std::string& own_folder) { return own_folder + "/lowered"; }

}  // namespace rubynode::load
