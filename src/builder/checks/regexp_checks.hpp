#pragma once

#include "tree/document.hpp"

namespace rubynode::internal {

// Reports the first error, if Ruby finds any while it parses, in a `lit` that is a regexp or in a `dregx`.
void check_regexp(Document& document, const NODE& regexp);

}  // namespace rubynode::internal
