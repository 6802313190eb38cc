#pragma once

#include <string_view>

namespace rubynode::internal {

// Whether defs/keywords has the word.
bool is_reserved_word(std::string_view word);

}  // namespace rubynode::internal
