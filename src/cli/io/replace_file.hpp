#pragma once

#include <string>
#include <string_view>

namespace rubynode::cli {

// Gives a file new contents at one stroke, so that it is never seen half written. It keeps its mode, its ACL,
// its extended attributes and, where that is allowed, its owner. A symbolic link stays, and its target
// changes. Throws Failure and leaves the file as it is if that fails, if the file is read-only, or if it no
// longer holds `before`.
void replace_file(const std::string& path, std::string_view before, std::string_view after);

}  // namespace rubynode::cli
