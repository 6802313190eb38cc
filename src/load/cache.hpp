#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rubynode/parse_options.hpp"

namespace rubynode::load {

// What became of each source file, kept on disk, because parsing adds a third to the time in which Ruby loads
// a short one. Threads and processes may share it. A cache that cannot be used is only slow.
class Cache {
 public:
  using Key = std::uint64_t;

  // `folder` belongs to one build of the language.
  explicit Cache(std::string folder) : folder_(std::move(folder)) {}

  static Key key_of(std::string_view path, std::string_view source, RubyVersion target);

  // Whether the file is known to need no lowering.
  [[nodiscard]] bool is_plain(Key key);
  void note_plain(Key key);

  // A descriptor of the lowered text, or -1 if that is missing or damaged.
  [[nodiscard]] int open(Key key) const;
  // A descriptor of the stored text, or -1. The caller has asked `may_write`.
  [[nodiscard]] int store(Key key, std::string_view lowered) const;

 private:
  [[nodiscard]] std::string table_path() const { return folder_ + "/plain"; }
  [[nodiscard]] std::string entry_path(Key key) const { return folder_ + '/' + std::to_string(key); }
  [[nodiscard]] std::span<Key> bucket_of(Key key);
  void remove_old_entries() const;

  std::string folder_;
  // The keys of plain files, in a hash table of a fixed size. It is read from its file when first needed.
  std::vector<Key> table_;
};

}  // namespace rubynode::load
