#pragma once

#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Reading what Bison and Flex wrote.
namespace rubynode::direct {

// The input has something that the back end cannot compile, so the build is to use the stock code.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// These three are about the first `marker` or `open`, and throw Unsupported if there is none.
std::string_view before(std::string_view text, std::string_view marker);
std::string_view after(std::string_view text, std::string_view marker);
std::string_view between(std::string_view text, std::string_view open, std::string_view close);

// Without their line breaks.
std::vector<std::string_view> lines_of(std::string_view text);

// The number that the text begins with.
int number_at(std::string_view text);

// The identifiers in C++ code, leaving out comments, literals and `#line`.
std::set<std::string_view> identifiers_in(std::string_view code);

inline bool is_generators_name(std::string_view name) {
  return name.starts_with("yy") || name.starts_with("YY");
}

}  // namespace rubynode::direct
