#pragma once

#include <string>
#include <string_view>

namespace rubynode::cli {

// What `patch -p0` needs to turn the file at `path` from one text into the other.
std::string unified_diff(const std::string& path, std::string_view before, std::string_view after);

}  // namespace rubynode::cli
