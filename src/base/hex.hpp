#pragma once

#include <string>

namespace rubynode::internal {

// The lowest `digits` hexadecimal digits of `value`, in capitals.
inline void append_hex(std::string& out, char32_t value, int digits) {
  while (digits-- > 0) out += "0123456789ABCDEF"[(value >> (4 * digits)) & 0xFU];
}

}  // namespace rubynode::internal
