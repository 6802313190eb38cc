#include "load/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <functional>

namespace rubynode::load {
namespace {

std::size_t hash_of(std::string_view text) { return std::hash<std::string_view>()(text); }

// Another process may still be writing an entry, and a crash of the system may have cut it short. Ruby reads
// the entry itself, so its checksum cannot be in it, and stands as its time of modification.
std::time_t checksum_of(std::string_view text) {
  constexpr std::size_t kSecondsOfTheLastCentury = 946'684'800;
  return static_cast<std::time_t>(hash_of(text) % kSecondsOfTheLastCentury);
}

bool is_whole(int entry) {
  struct stat status {};
  // A temporary folder may have been removed, and made again by somebody else.
  if (fstat(entry, &status) != 0 || status.st_uid != geteuid()) return false;
  std::string text(static_cast<std::size_t>(status.st_size), '\0');
  return pread(entry, text.data(), text.size(), 0) == status.st_size && status.st_mtime == checksum_of(text);
}

}  // namespace

Cache::Key Cache::key_of(std::string_view path, std::string_view source, RubyVersion target) {
  const std::array<Key, 3> parts = {hash_of(path), hash_of(source), static_cast<Key>(target)};
  return hash_of({reinterpret_cast<const char*>(parts.data()), sizeof parts});
}

int Cache::open(Key key) {
  if (!known_.contains(~key)) return -1;
  const std::string path = entry_path(key);
  const int entry = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (entry < 0 || is_whole(entry)) return entry;
  close(entry);
  unlink(path.c_str());
  return -1;
}

int Cache::store(Key key, std::string_view lowered) {
  known_.add(~key);
  constexpr Key kEntriesForEachSweep = 1000;
  if (key % kEntriesForEachSweep == 0) remove_old_entries();
  const int entry = ::open(entry_path(key).c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (entry < 0) return -1;
  const std::array<timespec, 2> times = {{{0, UTIME_OMIT}, {checksum_of(lowered), 0}}};
  if (pwrite(entry, lowered.data(), lowered.size(), 0) == std::ssize(lowered) &&
      futimens(entry, times.data()) == 0)
    return entry;
  close(entry);
  return -1;
}

// Each edit of a file leaves an entry behind.
void Cache::remove_old_entries() const {
  using Clock = std::chrono::system_clock;
  const std::time_t oldest = Clock::to_time_t(Clock::now() - std::chrono::weeks(2));
  std::error_code error;
  for (std::filesystem::directory_iterator at(folder_, error), end; !error && at != end;
       at.increment(error)) {
    struct stat status {};
    if (stat(at->path().c_str(), &status) == 0 && status.st_ctime < oldest) unlink(at->path().c_str());
  }
}

}  // namespace rubynode::load
