#pragma once

#include <cstdint>
#include <cstring>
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
  Symbol intern(std::string_view text, Encoding encoding) { return intern(text, encoding, false, {}); }

  // A short word in ASCII that the table has, or else null. `padded` holds the word, and can be
  // read for 16 bytes.
  [[nodiscard]] Symbol find_word(const char* padded, std::size_t size) const {
    if (size > sizeof(NameKey)) [[unlikely]] {
      return nullptr;
    }
    const NameKey key = key_of_word(padded, size);
    // Other bytes are a different name in each encoding.
    return is_ascii_key(key) ? slots_[place_of_word(key, size)] : nullptr;
  }

  // Interns a word of the source that `find_word` did not find. The class is stored only if the name is new.
  Symbol add_word(std::string_view text, const char* padded, Encoding encoding, WordClass word_class);

 private:
  static constexpr std::string_view kMasks = {
      "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0", 32};

  static std::uint64_t load(const char* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }
  // Its highest bits are the best.
  static constexpr std::uint64_t hash_of(NameKey key) {
    return key[0] * 0x9E3779B97F4A7C15 + key[1] * 0xC2B2AE3D27D4EB4F;
  }
  static std::uint64_t hash_of(const Name& name);

  static NameKey key_of_word(const char* padded, std::size_t size) {
    const char* const mask = kMasks.data() + sizeof(NameKey) - size;
    return {load(padded) & load(mask), load(padded + 8) & load(mask + 8)};
  }
  static bool is_ascii_key(NameKey key) { return ((key[0] | key[1]) & 0x8080808080808080) == 0; }
  // Its own, or the empty one that it would take.
  [[nodiscard]] std::size_t place_of_word(NameKey key, std::size_t size) const {
    for (std::size_t place = hash_of(key) >> shift_;; place = (place + 1) & mask_) {
      const Symbol name = slots_[place];
      if (!name || ((name->key[0] ^ key[0]) | (name->key[1] ^ key[1]) | (name->text.size() ^ size)) == 0)
          [[likely]] {
        return place;
      }
    }
  }

  Symbol intern(std::string_view text, Encoding encoding, bool is_lasting, WordClass word_class);
  Symbol add(std::size_t place, const Name& name) {
    const Symbol symbol = slots_[place] = arena_.make<Name>(name);
    if (++count_ > mask_ / 2) [[unlikely]] {
      resize(4 * slots_.size());
    }
    return symbol;
  }
  void resize(std::size_t capacity);
  void place(Symbol name);

  Arena& arena_;
  // Open addressing, in a power of two of slots.
  std::vector<Symbol> slots_;
  std::size_t mask_ = 0;
  unsigned shift_ = 0;
  std::uint32_t count_ = 0;
};

}  // namespace rubynode::internal
