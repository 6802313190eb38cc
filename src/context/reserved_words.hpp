#pragma once

#include <string_view>

namespace rubynode::internal {

// Whether defs/keywords has the word.
bool is_reserved_word(std::string_view word);

// Whether it has two tokens there, as `if` has.
bool has_modifier_form(std::string_view word);

}  // namespace rubynode::internal
