#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/arena.hpp"
#include "base/symbol.hpp"

namespace rubynode::internal {

// Interns the names of one tree.
class SymbolTable {
 public:
  // `source_size` only chooses the first capacity.
  SymbolTable(Arena& arena, std::size_t source_size);

  // Copies the text if the name is new. `encoding` matters only if the text is not ASCII.
  Symbol intern(std::string_view text, Encoding encoding);

  // The same, but quicker, for text that lives as long as the table does, such as a word of the source.
  Symbol intern_lasting(std::string_view text, Encoding encoding);

 private:
  struct Entry {
    Symbol symbol;
    std::uint64_t hash;
  };

  Entry& find(std::string_view text, Encoding encoding, std::uint64_t hash);
  Symbol add(Entry& vacant, Symbol symbol, std::uint64_t hash);

  Arena& arena_;
  std::vector<Entry> entries_;
  std::uint32_t count_ = 0;
};

}  // namespace rubynode::internal
