#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "code/match/replacement.hpp"

namespace rubynode::internal::code {

struct SkippedMatch {
  Range range;
  // With what would help.
  std::string reason;
};

struct Rewritten {
  std::string text;
  std::size_t replaced = 0;
  // In the order of the text.
  std::vector<SkippedMatch> skipped = {};
};

enum class Language : std::uint8_t {
  // A program that is valid Ruby is taken for that, and so gains no `++`.
  as_found,
  // The user has said that it is Ruby++.
  extended,
};

// Replaces each match, inner ones first, unless that would change what the code around it or inside its
// placeholders means. docs/find-and-rewrite.md says what that covers.
Rewritten rewrite(const std::shared_ptr<Document>& document, const Replacement& replacement,
                  Language language);

}  // namespace rubynode::internal::code
