#include "display/converter.hpp"

#include <array>
#include <cstdint>

namespace rubynode::display {

Converter::Converter(internal::Encoding from, internal::Encoding to)
    : converter_(iconv_open(std::string(to.name()).c_str(), std::string(from.name()).c_str())) {}

Converter::~Converter() {
  if (is_open()) iconv_close(converter_);
}

bool Converter::is_open() const { return reinterpret_cast<std::intptr_t>(converter_) != -1; }

std::string Converter::convert(std::string character) {
  if (!is_open()) return "";
  std::array<char, 16> converted = {};
  char* in = character.data();
  char* out = converted.data();
  std::size_t in_left = character.size();
  std::size_t out_left = converted.size();
  iconv(converter_, &in, &in_left, &out, &out_left);
  // Some converters hold a letter back until they have seen whether an accent follows.
  iconv(converter_, nullptr, nullptr, &out, &out_left);
  return in_left == 0 ? std::string(converted.data(), out) : "";
}

}  // namespace rubynode::display
