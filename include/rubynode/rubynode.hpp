#pragma once

/// The whole library; docs/library/cpp-api.md is its guide.

#include "rubynode/ast.hpp"
#include "rubynode/ast/pattern.hpp"
#include "rubynode/dataflow.hpp"
#include "rubynode/flow.hpp"
#include "rubynode/node.hpp"
#include "rubynode/parse.hpp"
#include "rubynode/syntax_error.hpp"
#include "rubynode/tree.hpp"
#include "rubynode/unparse.hpp"
#include "rubynode/value.hpp"
#include "rubynode/version.hpp"
