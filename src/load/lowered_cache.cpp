#include "load/lowered_cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <functional>

namespace rubynode::load {
namespace {

// Each edit of a file leaves an entry behind.
void remove_old_entries(const std::filesystem::path& folder) {
  const auto oldest = std::filesystem::file_time_type::clock::now() - std::chrono::weeks(2);
  std::error_code error;
  for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    std::error_code is_gone;
    if (at->last_write_time(is_gone) < oldest) std::filesystem::remove(*at, is_gone);
  }
}

}  // namespace

CacheEntry::CacheEntry(const std::string& folder, const std::string& path, std::string_view source,
                       RubyVersion target)
    : path_(folder + '/' + to_string(target) + '-' + std::to_string(std::hash<std::string>()(path)) + '-' +
            std::to_string(source.size()) + '-' + std::to_string(std::hash<std::string_view>()(source))) {}

int CacheEntry::open() const {
  const int descriptor = ::open(path_.c_str(), O_RDONLY | O_CLOEXEC);
  struct stat status {};
  // A crash of the system may leave a new file empty.
  if (descriptor < 0 || (fstat(descriptor, &status) == 0 && status.st_size > 0)) return descriptor;
  close(descriptor);
  return -1;
}

void CacheEntry::store(std::string_view lowered) const {
  std::string draft = path_ + "-XXXXXX";
  const int descriptor = mkstemp(draft.data());
  if (descriptor < 0) return;
  const bool written = write(descriptor, lowered.data(), lowered.size()) == std::ssize(lowered);
  if (close(descriptor) != 0 || !written || std::rename(draft.c_str(), path_.c_str()) != 0)
    unlink(draft.c_str());
  // For one entry in a thousand.
  if (path_.ends_with("000")) remove_old_entries(std::filesystem::path(path_).parent_path());
}

}  // namespace rubynode::load
