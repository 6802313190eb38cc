#include "load/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <functional>
#include <tuple>

#include "load/memory_file.hpp"
#include "load/state_lock.hpp"

namespace rubynode::load {
namespace {

constexpr std::size_t kBuckets = 4096;
constexpr std::size_t kKeysInBucket = 8;
constexpr std::size_t kTableBytes = kBuckets * kKeysInBucket * sizeof(Cache::Key);
constexpr mode_t kPrivate = S_IRUSR | S_IWUSR;

std::size_t hash_of(std::string_view text) { return std::hash<std::string_view>()(text); }

// Another process may still be writing an entry, and a crash of the system may have cut it short. Ruby reads
// the entry itself, so its checksum cannot be in it, and stands as its time of modification.
std::time_t checksum_of(std::string_view text) {
  constexpr std::size_t kSecondsOfTheLastCentury = 946'684'800;
  return static_cast<std::time_t>(hash_of(text) % kSecondsOfTheLastCentury);
}

bool is_whole(int entry) {
  struct stat status {};
  if (fstat(entry, &status) != 0) return false;
  std::string text(static_cast<std::size_t>(status.st_size), '\0');
  return pread(entry, text.data(), text.size(), 0) == status.st_size && status.st_mtime == checksum_of(text);
}

}  // namespace

Cache::Key Cache::key_of(std::string_view path, std::string_view source, RubyVersion target) {
  const std::array<Key, 3> parts = {hash_of(path), hash_of(source), static_cast<Key>(target)};
  return hash_of({reinterpret_cast<const char*>(parts.data()), sizeof parts});
}

std::span<Cache::Key> Cache::bucket_of(Key key) {
  if (table_.empty()) {
    table_.resize(kBuckets * kKeysInBucket);
    if (const int file = ::open(table_path().c_str(), O_RDONLY | O_CLOEXEC); file >= 0) {
      std::ignore = read(file, table_.data(), kTableBytes);
      close(file);
    }
  }
  return std::span(table_).subspan(key % kBuckets * kKeysInBucket, kKeysInBucket);
}

bool Cache::is_plain(Key key) {
  const auto lock = lock_state();
  return std::ranges::count(bucket_of(key), key) > 0;
}

// A key that is written in part matches nothing, and one that another process overwrites is only forgotten.
void Cache::note_plain(Key key) {
  auto lock = lock_state();
  const std::span<Key> bucket = bucket_of(key);
  const auto unused = std::ranges::find(bucket, Key{0});
  Key& slot = unused != bucket.end() ? *unused : bucket[key / kBuckets % kKeysInBucket];
  slot = key;
  lock.unlock();
  const int file =
      may_write(kTableBytes) ? ::open(table_path().c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, kPrivate) : -1;
  if (file < 0) return;
  std::ignore = pwrite(file, &key, sizeof key, (&slot - table_.data()) * static_cast<off_t>(sizeof key));
  close(file);
}

int Cache::open(Key key) const {
  const std::string path = entry_path(key);
  const int entry = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (entry < 0 || is_whole(entry)) return entry;
  close(entry);
  unlink(path.c_str());
  return -1;
}

int Cache::store(Key key, std::string_view lowered) const {
  constexpr Key kEntriesForEachSweep = 1000;
  if (key % kEntriesForEachSweep == 0) remove_old_entries();
  const int entry = ::open(entry_path(key).c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, kPrivate);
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
