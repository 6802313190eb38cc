#pragma once

#include <memory>

#include "tree/document.hpp"

// Ruby decides what a name means from the text before it. So where a rule has changed the order, as from
// `(s = a) |> s.f` to `s.f(s = a)`, the text of the tree would give a name another meaning than the tree
// does.
namespace rubynode::internal {

// Changes the tree so that its text binds each name as it does, and marks each change `extension`:
//
//   a local that is read before it is set             s        (s = s)
//   a local that a block would take for its own       f { s }  (s = s; f { s })
//   a block's own local that would be an outer one    s        s_2
//   a call that would be a local                      s        s()
//
// False if nothing needed changing.
bool rebind(Document& document);

// The same for a document that must not change, by parsing it again. Null if nothing needs changing.
std::shared_ptr<Document> rebound_copy(const Document& document);

}  // namespace rubynode::internal
