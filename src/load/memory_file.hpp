#pragma once

#include <cstddef>
#include <string_view>

namespace rubynode::load {

// Whether `ulimit -f` allows a file of that size. Writing more would kill the process.
bool may_write(std::size_t size);

// The descriptor of a file that has this text and no name. Throws std::system_error.
int memory_file(std::string_view text);

}  // namespace rubynode::load
