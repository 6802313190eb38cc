#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "code/match/replacement.hpp"

// Replaces matches, inner ones first, unless that would change what the code around one or inside its
// placeholders means. docs/commands/find-and-rewrite.md says what that covers.
namespace rubynode::internal::code {

// An object that has matched, and what is to take its place.
struct Candidate {
  Object* object;
  const Replacement* replacement;
};

struct Rewritten {
  [[nodiscard]] std::size_t replaced() const;

  std::string text;
  // For each candidate, why it was skipped and what would help; empty if it was replaced.
  std::vector<std::string> reasons;
};

enum class Language : std::uint8_t {
  // A program that is valid Ruby is taken for that, and so gains no `++`.
  as_found,
  // The user has said that it is Ruby++.
  extended,
};

// `root` is the whole tree, which stays as it is.
Rewritten rewrite(Object& root, std::span<const Candidate> candidates, Language language);
// The same, and then edits the tree itself.
Rewritten rewrite_in_place(Object& root, std::span<const Candidate> candidates, Language language);

}  // namespace rubynode::internal::code
