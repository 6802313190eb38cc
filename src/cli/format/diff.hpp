#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rubynode/range.hpp"

namespace rubynode::cli {

struct TextEdit {
  Range range;
  std::string_view text;
};

// What to put in the place of whole lines of `before`, in ascending order, to get `after`.
std::vector<TextEdit> line_edits(std::string_view before, std::string_view after);

// What `patch -p0` needs to turn the file at `path` from one text into the other.
std::string unified_diff(const std::string& path, std::string_view before, std::string_view after);

}  // namespace rubynode::cli
