#pragma once

#include <span>

#include "context/scanned_token.hpp"
#include "tree/document.hpp"

// What `ruby -wc` warns of, found after the parse so that the parser pays nothing for it.
namespace rubynode::internal {

// The tokens of a valid program, in the order of scanning.
using Scanned = std::span<const ScannedToken>;

// Each adds to the document's diagnostics.
void warn_of_tokens(Document& document, Scanned tokens);
void warn_of_layout(Document& document, Scanned tokens);
void warn_of_expressions(Document& document);
void warn_of_scopes(Document& document);

inline void find_warnings(Document& document, Scanned tokens) {
  warn_of_tokens(document, tokens);
  warn_of_layout(document, tokens);
  warn_of_expressions(document);
  warn_of_scopes(document);
}

}  // namespace rubynode::internal
