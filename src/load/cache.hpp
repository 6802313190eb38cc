#pragma once

#include <string>
#include <string_view>

#include "load/key_table.hpp"
#include "rubynode/parse_options.hpp"

namespace rubynode::load {

// What became of each source file, kept on disk, because parsing adds a third to the time in which Ruby loads
// a short one. Threads and processes may share it. A cache that cannot be used is only slow.
class Cache {
 public:
  using Key = KeyTable::Key;

  // `folder` belongs to one build of the language.
  explicit Cache(const std::string& folder) : folder_(folder), known_(folder + "/known") {}

  static Key key_of(std::string_view path, std::string_view source, RubyVersion target);

  // Whether the file is known to need no lowering.
  [[nodiscard]] bool is_plain(Key key) { return known_.contains(key); }
  void note_plain(Key key) { known_.add(key); }

  // A descriptor of the lowered text, or -1 if that is missing or damaged.
  [[nodiscard]] int open(Key key);
  // A descriptor of the stored text, or -1. The caller has asked `may_write`.
  [[nodiscard]] int store(Key key, std::string_view lowered);

  // Call it as the process ends. Otherwise the next one parses a few files again.
  void save() { known_.save(); }

 private:
  [[nodiscard]] std::string entry_path(Key key) const { return folder_ + '/' + std::to_string(key); }
  void remove_old_entries() const;

  std::string folder_;
  // The key of each plain file, and its complement for each that has an entry.
  KeyTable known_;
};

}  // namespace rubynode::load
