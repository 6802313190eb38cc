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

// The same, and records the token table. That is cheaper than the second parse that `tokens_of` would need.
std::shared_ptr<Document> parse_with_tokens(std::string source, const ParseOptions& options);

// The same as `parse_document`, but where a rule has a node type of its own, the tree has the Ruby that the
// rule gives as its meaning.
std::shared_ptr<Document> parse_desugared(std::string source, const ParseOptions& options);

// The table of the tokens that a parse of the document has read.
TokenTable token_table(const Document& document, std::vector<SourceToken> tokens);

// The document's token table. If that was not recorded, the first call parses the source again. Threads may
// call this at once.
const TokenTable& tokens_of(Document& document);

// `parse_document` with another compilation of Bison's `yyparse`.
using Parser = int(class TokenStream&, class LexContext&, class Builder&, class Recovery&);
std::shared_ptr<Document> parse_document_with(Parser& parser, std::string source, const ParseOptions& options,
                                              std::vector<ScannedToken>* tokens);

}  // namespace rubynode::internal
