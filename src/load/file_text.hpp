#pragma once

#include <optional>
#include <string>

namespace rubynode::load {

// Empty if the file is missing or forbidden, and Ruby will say so. Nothing for a pipe or a device: reading it
// would take its text from Ruby. Throws std::system_error.
std::optional<std::string> file_text(const std::string& path);

}  // namespace rubynode::load
