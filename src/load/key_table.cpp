#include "load/key_table.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <tuple>

#include "load/memory_file.hpp"
#include "load/state_lock.hpp"

namespace rubynode::load {
namespace {

constexpr std::size_t kBuckets = 4096;
constexpr std::size_t kKeysInBucket = 8;
constexpr std::size_t kTableBytes = kBuckets * kKeysInBucket * sizeof(KeyTable::Key);
// Opening the file for each key would cost as much as parsing a short source.
constexpr std::size_t kMostUnsaved = 32;

}  // namespace

std::span<KeyTable::Key> KeyTable::bucket_of(Key key) {
  if (slots_.empty()) {
    slots_.resize(kBuckets * kKeysInBucket);
    if (const int file = open(path_.c_str(), O_RDONLY | O_CLOEXEC); file >= 0) {
      std::ignore = read(file, slots_.data(), kTableBytes);
      close(file);
    }
  }
  return std::span(slots_).subspan(key % kBuckets * kKeysInBucket, kKeysInBucket);
}

bool KeyTable::contains(Key key) {
  const auto lock = lock_state();
  return std::ranges::count(bucket_of(key), key) > 0;
}

void KeyTable::add(Key key) {
  auto lock = lock_state();
  const std::span<Key> bucket = bucket_of(key);
  const auto fitting = std::ranges::find_if(bucket, [key](Key held) { return held == key || held == 0; });
  Key& slot = fitting != bucket.end() ? *fitting : bucket[key / kBuckets % kKeysInBucket];
  slot = key;
  unsaved_.push_back(static_cast<std::size_t>(&slot - slots_.data()));
  if (unsaved_.size() < kMostUnsaved) return;
  lock.unlock();
  save();
}

void KeyTable::save() {
  const auto lock = lock_state();
  const std::vector<std::size_t> indexes = std::exchange(unsaved_, {});
  if (indexes.empty() || !may_write(kTableBytes)) return;
  const int file = open(path_.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) return;
  for (const std::size_t index : indexes)
    std::ignore = pwrite(file, &slots_[index], sizeof(Key), static_cast<off_t>(index * sizeof(Key)));
  close(file);
}

}  // namespace rubynode::load
