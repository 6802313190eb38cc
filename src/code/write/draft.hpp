#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "code/write/planner.hpp"

namespace rubynode::internal::code {

// The text of an object as the Planner has it, not yet checked.
struct Draft {
  // The number of a line, from 0, and an edited object that begins on it.
  using Edit = std::pair<std::size_t, const Object*>;

  std::string text;
  // In the order of the text.
  std::vector<Edit> edits;
  // Comments of the root's origin, such as `# rubocop:disable`, that now cover other code.
  std::vector<Range> stray_directives;
};

Draft make_draft(const Subject& subject, const Reprints& reprints);

}  // namespace rubynode::internal::code
