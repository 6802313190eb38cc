#pragma once

#include "code/model/object.hpp"
#include "tree/views/node_tokens.hpp"

namespace rubynode::internal::code {

// The object's own tokens in its origin, as it was read: later edits and moves change nothing here. An object
// that was made has none.
NodeTokens tokens_of(Object& object);

}  // namespace rubynode::internal::code
