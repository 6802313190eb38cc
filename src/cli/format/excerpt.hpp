#pragma once

#include <cstddef>
#include <string>

#include "base/source.hpp"
#include "cli/format/printable.hpp"

namespace rubynode::cli {

// The line on which a range begins, as a terminal shows it, and the columns that the range takes there.
struct Excerpt {
  std::string text;
  std::size_t indent = 0;
  // At least 1.
  std::size_t width = 1;
};

// Of a long line only the part around the range's beginning is read and shown.
Excerpt excerpt_of(const internal::Source& source, Range range, Printable& printable);

}  // namespace rubynode::cli
