#pragma once

#include <string>

#include "rubynode/node.hpp"
#include "rubynode/tree.hpp"

/// Trees back to Ruby; docs/commands/unparse.md is the guide. Each text is plain Ruby, in the encoding of the
/// tree.
namespace rubynode {

/// The program, printed from its tree alone, with its magic comments and its `__END__` section.
std::string unparse(const Tree& tree);

/// One node; for a `scope`, its body. The text ends with a line break only if it ends with a heredoc. Throws
/// std::invalid_argument for a node that means nothing without its parent, such as `args`.
std::string unparse(const Node& node);

/// The source, with what is marked `extension` printed anew. Every other byte and line number stays.
std::string lower(const Tree& tree);

}  // namespace rubynode
