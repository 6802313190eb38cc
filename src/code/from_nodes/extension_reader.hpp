#pragma once

#include <memory>

#include "code/model/object.hpp"
#include "unparse/places.hpp"

namespace rubynode::internal::code {

// As little of a program as `lower` needs, as Opaque objects. They assume nothing about the shapes that a
// rule builds, or about the order of its parts in the text.
struct Extensions {
  // An object marked `extension` is to be written anew, and its children are the expressions in it that keep
  // their text. The children of any other object are the outermost such objects in it.
  Object& program;
  // Of those objects' nodes.
  Places places;
};

// An expression is written anew if it holds a node marked `extension`, or a regrouped operand, that is in no
// smaller one, and so are the `reach` expressions around it.
Extensions read_extensions(Forest& forest, const std::shared_ptr<Document>& document, int reach);

}  // namespace rubynode::internal::code
