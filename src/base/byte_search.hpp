#pragma once

// Finds a byte 16 at a time: with SSE2 on x86-64, with NEON on ARM, and elsewhere with a plain loop.
// Defining RUBYNODE_NO_VECTORS chooses the loop anywhere.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#if defined(__SSE2__) && !defined(RUBYNODE_NO_VECTORS)
#define RUBYNODE_SSE2
#include <emmintrin.h>
#elif defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN) && !defined(RUBYNODE_NO_VECTORS)
#define RUBYNODE_NEON
#include <arm_neon.h>
#endif

namespace rubynode::internal {

// A search reads fewer than this many bytes beyond the one that it finds.
inline constexpr std::size_t kSearchOverrun = 16;

// Both ends are included.
struct ByteRange {
  unsigned char first;
  unsigned char last;
};

namespace byte_search {

#if defined(RUBYNODE_SSE2)

// Only the highest bit of each lane counts.
template <ByteRange kRange>
__m128i lanes_in(__m128i bytes) {
  const auto all = [](int value) { return _mm_set1_epi8(static_cast<char>(value)); };
  if constexpr (kRange.first == kRange.last) return _mm_cmpeq_epi8(bytes, all(kRange.first));
  if constexpr (kRange.first == 0x80 && kRange.last == 0xFF) return bytes;
  // SSE2 compares only signed bytes, so the range is moved to the top of those.
  return _mm_cmpgt_epi8(_mm_add_epi8(bytes, all(0x7F - kRange.last)),
                        all(0x7E - (kRange.last - kRange.first)));
}

template <bool kInside, ByteRange... kRanges>
[[gnu::always_inline]] inline const unsigned char* first(const unsigned char* next) {
  for (;; next += sizeof(__m128i)) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(next));
    const auto inside = static_cast<unsigned>(_mm_movemask_epi8((lanes_in<kRanges>(bytes) | ...)));
    if (const unsigned found = kInside ? inside : inside ^ 0xFFFFU; found != 0) [[likely]] {
      return next + static_cast<unsigned>(__builtin_ctz(found));
    }
  }
}

#elif defined(RUBYNODE_NEON)

template <ByteRange kRange>
uint8x16_t lanes_in(uint8x16_t bytes) {
  if constexpr (kRange.first == kRange.last) return vceqq_u8(bytes, vdupq_n_u8(kRange.first));
  return vcleq_u8(vsubq_u8(bytes, vdupq_n_u8(kRange.first)), vdupq_n_u8(kRange.last - kRange.first));
}

template <bool kInside, ByteRange... kRanges>
[[gnu::always_inline]] inline const unsigned char* first(const unsigned char* next) {
  for (;; next += sizeof(uint8x16_t)) {
    const uint8x16_t bytes = vld1q_u8(next);
    // Narrowing leaves four bits for each byte.
    const uint8x8_t nibbles = vshrn_n_u16(vreinterpretq_u16_u8((lanes_in<kRanges>(bytes) | ...)), 4);
    const std::uint64_t inside = vget_lane_u64(vreinterpret_u64_u8(nibbles), 0);
    if (const std::uint64_t found = kInside ? inside : ~inside; found != 0) [[likely]] {
      return next + std::countr_zero(found) / 4;
    }
  }
}

#else

template <bool kInside, ByteRange... kRanges>
const unsigned char* first(const unsigned char* next) {
  static constexpr auto kIsInside = [] {
    std::array<bool, 0x100> inside = {};
    for (const ByteRange range : {kRanges...}) {
      for (unsigned byte = range.first; byte <= range.last; ++byte) inside[byte] = true;
    }
    return inside;
  }();
  while (kIsInside[*next] != kInside) ++next;
  return next;
}

#endif

}  // namespace byte_search

// The first byte from `next` on that is in one of the ranges. There must be one.
template <ByteRange... kRanges>
[[gnu::always_inline]] inline const unsigned char* first_in(const unsigned char* next) {
  return byte_search::first<true, kRanges...>(next);
}

// The first that is in none of them.
template <ByteRange... kRanges>
[[gnu::always_inline]] inline const unsigned char* first_not_in(const unsigned char* next) {
  return byte_search::first<false, kRanges...>(next);
}

}  // namespace rubynode::internal
