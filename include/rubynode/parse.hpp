#pragma once

#include <string>

#include "rubynode/parse_options.hpp"
#include "rubynode/syntax_error.hpp"
#include "rubynode/tree.hpp"

namespace rubynode {

/// Parses a program, or throws SyntaxError. Any number of threads may parse at once.
Tree parse(std::string source, const ParseOptions& options = {});

}  // namespace rubynode
