#include "base/symbol_table.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>

#include "base/ascii.hpp"

namespace rubynode::internal {

SymbolTable::SymbolTable(Arena& arena, std::size_t source_size)
    : arena_(arena), count_(std::size(names::kAll)) {
  // A file has about one new name in 50 bytes, and a sparse table has few collisions.
  resize(std::bit_ceil(std::clamp<std::size_t>(source_size / 10, 256, 4096)));
  for (const Name& name : names::kAll) place(&name);
}

std::uint64_t SymbolTable::hash_of(const Name& name) {
  std::uint64_t hash = hash_of(name.key);
  const std::string_view text = name.text;
  for (std::size_t at = sizeof(NameKey); at < text.size(); at += sizeof hash) {
    // The last word overlaps the one before it.
    hash = hash_of({std::rotl(hash, 32), load(text.data() + std::min(at, text.size() - sizeof hash))});
  }
  return hash;
}

Symbol SymbolTable::intern(std::string_view text, Encoding encoding, bool is_lasting, WordClass word_class) {
  // Without an early exit, the loop has no branch to mispredict.
  const int all_bits = std::accumulate(text.begin(), text.end(), 0, std::bit_or());
  if (is_ascii(static_cast<char>(all_bits))) {
    encoding = Encoding::kAscii;
  } else if (encoding == Encoding::kAscii) {
    encoding = Encoding::kBinary;
  }
  Name wanted = {text, count_, encoding, word_class};
  if (!text.empty()) std::memcpy(wanted.key.data(), text.data(), std::min(text.size(), sizeof(NameKey)));
  std::size_t place = hash_of(wanted) >> shift_;
  for (; slots_[place]; place = (place + 1) & mask_) {
    if (slots_[place]->text == text && slots_[place]->encoding == encoding) return slots_[place];
  }
  if (!is_lasting) wanted.text = arena_.copy(text);
  return add(place, wanted);
}

Symbol SymbolTable::add_word(std::string_view text, const char* padded, Encoding encoding,
                             WordClass word_class) {
  if (text.size() <= sizeof(NameKey)) {
    const NameKey key = key_of_word(padded, text.size());
    if (is_ascii_key(key))
      return add(place_of_word(key, text.size()), {text, count_, Encoding::kAscii, word_class, key});
  }
  return intern(text, encoding, true, word_class);
}

void SymbolTable::resize(std::size_t capacity) {
  mask_ = capacity - 1;
  shift_ = std::numeric_limits<std::uint64_t>::digits - std::countr_zero(capacity);
  for (const Symbol name : std::exchange(slots_, std::vector<Symbol>(capacity))) {
    if (name) place(name);
  }
}

void SymbolTable::place(Symbol name) {
  std::size_t place = hash_of(*name) >> shift_;
  while (slots_[place]) place = (place + 1) & mask_;
  slots_[place] = name;
}

}  // namespace rubynode::internal
