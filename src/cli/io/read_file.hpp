#pragma once

#include <string>

namespace rubynode::cli {

// The bytes of a file, or of standard input for "-". Throws Failure if it cannot be read or is over 256 MB.
std::string read_file(const std::string& path);

}  // namespace rubynode::cli
