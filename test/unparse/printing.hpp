#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "parse/parse_document.hpp"
#include "tree/compare.hpp"
#include "tree/walk.hpp"
#include "unparse/printer.hpp"

namespace rubynode::internal {

inline std::shared_ptr<Document> parsed(const std::string& source, const ParseOptions& options = {}) {
  auto document = parse_document(source, options);
  if (document->diagnostics.empty()) return document;
  const Problem& problem = document->diagnostics.problems().front();
  const Source& text = document->source;
  throw std::runtime_error(problem.message +
                           " in: " + std::string(text.text(text.line_range(problem.range.begin))));
}

inline std::string printed(const Document& document) { return Printer(document).print_program(); }

// Leaves what a program that builds trees would make: no wrappers, and all but no marks.
inline void forget_spelling(Document& document) {
  document.root = unwrap(document.root);
  walk(document.root, [](NODE& node) {
    // The order of two branches decides which of them declares a local that both set.
    const bool swapped = node.has(Mark::unless) && node.u2.node() && node.u3.node();
    node.marks = swapped ? Mark::unless : Marks();
    for (Slot* const slot : {&node.u1, &node.u2, &node.u3}) {
      NODE* const inner = unwrap(slot->node());
      // Bare, a `case` without a subject would read as a clause of the one around it.
      if (inner && !(node.type == NODE_WHEN && inner->type == NODE_WHEN)) *slot = inner;
    }
  });
}

// Empty if the trees are alike, and otherwise the lines on which they part.
inline std::string difference(const Document& left, const Document& right, Likeness likeness) {
  const auto found = first_difference(left.root, right.root, likeness);
  if (!found) return "";
  const auto describe = [](const Document& document, const NODE* node) {
    if (!node) return std::string("nothing\n");
    return std::string(name_of(node->type)) +
           " in: " + std::string(document.source.text(document.source.line_range(node->range.begin))) + '\n';
  };
  return describe(left, found->left) + describe(right, found->right);
}

}  // namespace rubynode::internal
