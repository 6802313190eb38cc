#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "parse/parse_document.hpp"

namespace rubynode::fuzz {

inline void require(bool holds, std::string_view claim, std::string_view evidence = {}) {
  if (!holds) throw std::logic_error(std::string(claim).append(" does not hold:\n").append(evidence));
}

// Null if the program has errors.
inline std::shared_ptr<internal::Document> parse_valid(std::string_view source, bool strict) {
  auto document = internal::parse_document(std::string(source), {.strict = strict});
  return document->diagnostics.empty() ? document : nullptr;
}

}  // namespace rubynode::fuzz
