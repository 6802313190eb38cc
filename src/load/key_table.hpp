#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace rubynode::load {

// A set of hashes, in a file of a fixed size that threads and processes may share. It may forget any of them,
// but has none that was not added: one that is written in part matches nothing.
class KeyTable {
 public:
  using Key = std::uint64_t;

  // The file is read when first needed.
  explicit KeyTable(std::string path) : path_(std::move(path)) {}

  [[nodiscard]] bool contains(Key key);
  void add(Key key);
  // Writes what `add` has held back.
  void save();

 private:
  [[nodiscard]] std::span<Key> bucket_of(Key key);

  std::string path_;
  std::vector<Key> slots_;
  // Indexes of `slots_`.
  std::vector<std::size_t> unsaved_;
};

}  // namespace rubynode::load
