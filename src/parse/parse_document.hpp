#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "rubynode/parse_options.hpp"
#include "syntax/expr_state.hpp"
#include "tree/document.hpp"

namespace rubynode::internal {

struct ScannedToken {
  // As parse.y spells it: `modifier_if`, `tIDENTIFIER`, `'+'`.
  std::string_view name;
  Range range;
  // The state in which the lexer went on to read the next token.
  ExprState state;
};

// Syntax errors go to the document's diagnostics. `tokens`, if given, receives what the parser read.
std::shared_ptr<Document> parse_document(std::string source, const ParseOptions& options,
                                         std::vector<ScannedToken>* tokens = nullptr);

}  // namespace rubynode::internal
