#include "cli/commands/lsp/parsed.hpp"

#include "parse/parse_document.hpp"

namespace rubynode::cli::lsp {

Parsed::Parsed(std::string text, const ParseOptions& options) {
  constexpr std::size_t kBytesPerToken = 5;
  tokens.reserve(text.size() / kBytesPerToken);
  document = internal::parse_document(std::move(text), options, &tokens);
  // Otherwise rules and code objects would parse the text again for their table.
  std::call_once(document->tokens_recorded, [this] {
    std::vector<internal::SourceToken> written;
    written.reserve(tokens.size());
    for (const internal::ScannedToken& token : tokens) {
      if (token.range.size() > 0) written.push_back({token.range, token.name});
    }
    document->tokens = internal::token_table(*document, std::move(written));
  });
}

const internal::ScannedToken& Parsed::token(std::size_t index) const {
  static constexpr internal::ScannedToken kNone = {};
  return index < tokens.size() ? tokens[index] : kNone;
}

}  // namespace rubynode::cli::lsp
