#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "rubynode/syntax_error.hpp"
#include "rubynode/tree.hpp"
#include "tree/document.hpp"

namespace rubynode::internal {

// The way from the public handles to what they stand for, and back.
struct Access {
  static const std::shared_ptr<Document>& document(const Tree& tree) { return tree.document_; }
  static const std::shared_ptr<Document>& document(const Node& node) { return node.document_; }
  static NODE* node(const Node& node) { return node.node_; }

  static Tree tree(std::shared_ptr<Document> document) { return Tree(std::move(document)); }
  // Nothing for a null node.
  static std::optional<Node> handle(const std::shared_ptr<Document>& document, NODE* node) {
    return node ? std::optional(Node(document, node)) : std::nullopt;
  }
};

// The document's errors as users see them.
std::vector<Diagnostic> diagnostics_of(const Document& document);
std::vector<Diagnostic> warnings_of(const Document& document);

}  // namespace rubynode::internal
