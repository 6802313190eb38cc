#include "tree/document.hpp"

#include <algorithm>

namespace rubynode::internal {

const Range* Document::markup_at(std::uint32_t offset) const {
  const auto found = std::ranges::upper_bound(markup, offset, {}, &Range::end);
  return found != markup.end() && found->begin <= offset ? &*found : nullptr;
}

}  // namespace rubynode::internal
