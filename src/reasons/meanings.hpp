#pragma once

#include <string>
#include <string_view>

#include "reasons/rescan.hpp"

namespace rubynode::internal {

// What a token is, in words: "is unary", "starts a hash". One that an experiment added is called by its name.
std::string meaning_of(const Reading& reading, std::string_view text);

}  // namespace rubynode::internal
