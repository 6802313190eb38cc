#pragma once

#include <iconv.h>

#include <string>

#include "base/encoding.hpp"

namespace rubynode::display {

// Turns characters of one encoding into those of another.
class Converter {
 public:
  Converter(internal::Encoding from, internal::Encoding to);
  ~Converter();
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;

  // Empty if the other encoding has no such character, or the system does not know one of the two.
  std::string convert(std::string character);

 private:
  [[nodiscard]] bool is_open() const;

  iconv_t converter_;
};

}  // namespace rubynode::display
