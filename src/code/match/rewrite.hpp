#pragma once

#include <cstddef>
#include <memory>

#include "code/match/pattern.hpp"

namespace rubynode::internal::code {

// Replaces what a pattern matches. Any number of threads may use one.
class Rewriter {
 public:
  // Throws std::invalid_argument if the replacement has a `$NAME` that the pattern does not give it.
  Rewriter(const Pattern& pattern, const std::shared_ptr<Document>& replacement);

  // Edits an unedited Program, inner matches first, and returns how many it replaced.
  std::size_t rewrite(Object& program) const;

 private:
  const Pattern& pattern_;
  Template replacement_;
};

}  // namespace rubynode::internal::code
