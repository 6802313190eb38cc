#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "context/scanned_token.hpp"
#include "rubynode/parse_options.hpp"
#include "tree/document.hpp"

namespace rubynode::internal {

inline constexpr std::size_t kLargestSource = std::size_t{256} << 20U;

// Syntax errors go to the document's diagnostics. `tokens`, if given, receives what the parser read.
std::shared_ptr<Document> parse_document(std::string source, const ParseOptions& options,
                                         std::vector<ScannedToken>* tokens = nullptr);

// The same with another compilation of Bison's `yyparse`.
using Parser = int(class TokenStream&, class LexContext&, class Builder&, class Recovery&);
std::shared_ptr<Document> parse_document_with(Parser& parser, std::string source, const ParseOptions& options,
                                              std::vector<ScannedToken>* tokens);

}  // namespace rubynode::internal
