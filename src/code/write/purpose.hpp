#pragma once

#include <cstdint>

namespace rubynode::internal::code {

// What text is written for. Each purpose has its own promise about comments and lines.
enum class Purpose : std::uint8_t {
  // Comments go with the code that is removed, and are copied with the code that is copied.
  edit,
  // Each comment is written once, and no directive comes to cover other code.
  rewrite,
  // Each comment is written, lines keep their numbers, and the result is plain Ruby.
  lower,
};

}  // namespace rubynode::internal::code
