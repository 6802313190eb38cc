#pragma once

#include "code/model/object.hpp"

namespace rubynode::internal::code {

// Whether a local in `code` would be another variable if the code moved from the place of one hole to that of
// another, because the blocks around the two declare different names.
bool is_captured(Objects code, Object& from, Object& to);

}  // namespace rubynode::internal::code
