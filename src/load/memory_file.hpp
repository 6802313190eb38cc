#pragma once

#include <string_view>

namespace rubynode::load {

// The descriptor of a file that has this text and no name. Throws std::system_error.
int memory_file(std::string_view text);

}  // namespace rubynode::load
