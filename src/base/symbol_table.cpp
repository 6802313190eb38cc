#include "base/symbol_table.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/ascii.hpp"

namespace rubynode::internal {
namespace {

template <typename Word>
std::uint64_t load(const char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 32U;
}

// Most names are short, so this reads whole words that may overlap instead of single bytes.
std::uint64_t hash_of(std::string_view text) {
  const char* bytes = text.data();
  const std::size_t size = text.size();
  std::uint64_t hash = size << 56U;
  if (size >= 8) {
    for (std::size_t at = 0; at + 8 < size; at += 8) hash = mix(hash, load<std::uint64_t>(bytes + at));
    return mix(mix(hash, load<std::uint64_t>(bytes + size - 8)), 0);
  }
  if (size >= 4) return mix(hash, load<std::uint32_t>(bytes) << 24U ^ load<std::uint32_t>(bytes + size - 4));
  if (size == 0) return 0;
  return mix(hash, load<std::uint8_t>(bytes) << 16U | load<std::uint8_t>(bytes + size / 2) << 8U |
                       load<std::uint8_t>(bytes + size - 1));
}

}  // namespace

SymbolTable::SymbolTable(Arena& arena, std::size_t source_size)
    : arena_(arena), entries_(std::bit_ceil(std::clamp<std::size_t>(source_size / 32, 256, 4096))) {
  for (const Name& name : names::kAll) {
    const std::uint64_t hash = hash_of(name.text);
    add(find(name.text, name.encoding, hash), &name, hash);
  }
}

Symbol SymbolTable::intern(std::string_view text, Encoding encoding) {
  if (is_ascii(text)) {
    encoding = Encoding::kAscii;
  } else if (encoding == Encoding::kAscii) {
    encoding = Encoding::kBinary;
  }
  const std::uint64_t hash = hash_of(text);
  Entry& entry = find(text, encoding, hash);
  return entry.symbol ? entry.symbol
                      : add(entry, arena_.make<Name>(arena_.copy(text), count_, encoding), hash);
}

Symbol SymbolTable::intern_lasting(std::string_view text, Encoding encoding) {
  const std::uint64_t hash = hash_of(text);
  Entry& entry = find(text, Encoding::kAscii, hash);
  if (entry.symbol) return entry.symbol;
  if (!is_ascii(text)) return intern(text, encoding);
  return add(entry, arena_.make<Name>(text, count_, Encoding::kAscii), hash);
}

inline SymbolTable::Entry& SymbolTable::find(std::string_view text, Encoding encoding, std::uint64_t hash) {
  for (std::size_t place = hash;; ++place) {
    Entry& entry = entries_[place & (entries_.size() - 1)];
    if (!entry.symbol) return entry;
    if (entry.hash == hash && entry.symbol->text == text && entry.symbol->encoding == encoding) return entry;
  }
}

Symbol SymbolTable::add(Entry& vacant, Symbol symbol, std::uint64_t hash) {
  vacant = {symbol, hash};
  if (++count_ > entries_.size() / 2) {
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(entries_.size() * 2))) {
      if (entry.symbol) find(entry.symbol->text, entry.symbol->encoding, entry.hash) = entry;
    }
  }
  return symbol;
}

}  // namespace rubynode::internal
