#pragma once

#include <string_view>
#include <vector>

#include "tree/document.hpp"

namespace rubynode::internal {

// `key: value` in a comment.
struct Setting {
  std::string_view key;
  std::string_view value;
};

// All that a comment, given with its `#`, would set if it stood in the right place.
std::vector<Setting> settings_in(std::string_view comment);

// Whether a key or a value is that name. Case does not matter, and `-` stands for `_`.
bool spells(std::string_view written, std::string_view name);

// Whether `shareable_constant_value` takes the value.
bool is_way_to_share(std::string_view value);

// Records and applies what the `#` comment says about the program, if anything.
// `in_header` means that no token comes before it.
void read_magic_comment(Document& document, Range comment, bool in_header);

}  // namespace rubynode::internal
