#include "cli/commands/search/regexp.hpp"

#include <re2/re2.h>

#include <stdexcept>

#include "base/ascii.hpp"

namespace rubynode::cli {

Regexp::Regexp(const std::string& source) : is_ascii_(internal::is_ascii(source)) {
  RE2::Options options(RE2::Quiet);
  if (const RE2 as_given(source, options); !as_given.ok())
    throw std::invalid_argument("the regexp is faulty: " + as_given.error());
  for_utf8_ = std::make_shared<const RE2>("(?m)" + source, options);
  options.set_encoding(RE2::Options::EncodingLatin1);
  for_bytes_ = std::make_shared<const RE2>("(?m)" + source, options);
}

bool Regexp::occurs_in(std::string_view text, bool is_utf8) const {
  return RE2::PartialMatch({text.data(), text.size()}, is_utf8 ? *for_utf8_ : *for_bytes_);
}

}  // namespace rubynode::cli
