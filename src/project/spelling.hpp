#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rubynode::project {

// What to say about a word that is none of these: "did you mean 'a'?", or else "the choices are a, b and c".
std::string suggestion(std::string_view wrong, const std::vector<std::string_view>& words);

}  // namespace rubynode::project
