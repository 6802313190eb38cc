#pragma once

#include <string>
#include <vector>

#include "rubynode/parse_options.hpp"
#include "rubynode/syntax_error.hpp"
#include "rubynode/tree.hpp"

namespace rubynode {

/// Parses a program, or throws SyntaxError. Any number of threads may parse at once.
Tree parse(std::string source, const ParseOptions& options = {});

/// What could be read of a program that may have errors.
struct PartialParse {
  /// Each statement that could not be read is a node of type NODE_ERROR.
  Tree tree;
  /// In the order of the source. If there are none, the tree is the one that `parse` gives.
  std::vector<Diagnostic> diagnostics;
};

/// As `parse`, for editors and other callers who want a tree whatever the errors.
PartialParse parse_partial(std::string source, const ParseOptions& options = {});

}  // namespace rubynode
