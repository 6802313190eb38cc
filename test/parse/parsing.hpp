#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "parse/parse_document.hpp"
#include "tree/schema.hpp"
#include "tree/walk.hpp"

// Short forms of what the parser gives, for tests to compare.
namespace rubynode::internal {

inline std::string sketch(NODE* node);

inline std::string sketch(Slot slot) {
  if (slot.symbol()) return std::string(slot.symbol()->text);
  if (slot.integer()) return std::to_string(slot.raw());
  if (const Literal* literal = slot.literal()) {
    const std::string text(literal->text);
    if (literal->kind == Literal::Kind::string) return '"' + text + '"';
    return literal->kind == Literal::Kind::regexp ? '/' + text + '/' : (literal->negative ? "-" : "") + text;
  }
  if (!slot.table()) return sketch(slot.node());
  std::string names;
  for (const Symbol name : slot.table()->names)
    names.append(names.empty() ? "" : ",").append(name ? name->text : "_");
  return '<' + names + '>';
}

// `(type u1 u2 u3)`, with `_` for an empty slot and none at the end. An array is `[a b]`, a block `{a b}`, a
// `vcall` its name, and a `lit` its value. Wrappers are left out.
inline std::string sketch(NODE* node) {
  node = unwrap(node);
  if (!node) return "_";
  if (node->type == NODE_VCALL) return sketch(node->u2);
  if (node->type == NODE_LIT) return (node->u1.symbol() ? ":" : "") + sketch(node->u1);
  std::string text;
  if (node->type == NODE_ARRAY || node->type == NODE_BLOCK) {
    for (NODE* item : Items(node)) text += (text.empty() ? "" : " ") + sketch(item);
    return node->type == NODE_ARRAY ? '[' + text + ']' : '{' + text + '}';
  }
  for (std::size_t index = 0; index < 3; ++index) {
    if (slots_of(*node)[index].kind != SlotSchema::Kind::unused) text += ' ' + sketch(node->slots()[index]);
  }
  while (text.ends_with(" _")) text.resize(text.size() - 2);
  return '(' + std::string(name_of(node->type)) + text + ')';
}

// "1:8 unexpected_token" for each error.
inline std::string errors_of(const Document& document) {
  std::string text;
  for (const Problem& problem : document.diagnostics.problems()) {
    text += (text.empty() ? "" : ", ") + std::to_string(document.source.line(problem.range.begin)) + ':' +
            std::to_string(document.source.char_column(problem.range.begin) + 1) + ' ' +
            std::string(id_of(problem.error));
  }
  return text;
}

// The program's sketch, or its errors.
inline std::string reading(std::string source, const ParseOptions& options = {}) {
  const auto document = parse_document(std::move(source), options);
  return document->diagnostics.empty() ? sketch(document->root) : errors_of(*document);
}

inline std::vector<ScannedToken> tokens_of(std::string source) {
  std::vector<ScannedToken> tokens;
  parse_document(std::move(source), {}, &tokens);
  return tokens;
}

// The names of the program's tokens, with spaces between them.
inline std::string token_names(std::string source) {
  std::string names;
  for (const ScannedToken& token : tokens_of(std::move(source)))
    names.append(names.empty() ? "" : " ").append(token.name);
  return names;
}

struct Example {
  const char* source;
  const char* expected;
};

}  // namespace rubynode::internal
