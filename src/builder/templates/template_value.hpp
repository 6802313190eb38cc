#pragma once

#include "context/grammar_values.hpp"

namespace rubynode::internal {

// What a placeholder of a template stands for: the value of one of the rule's symbols.
struct TemplateValue {
  // NOLINTBEGIN(google-explicit-constructor): an action writes `{$a, $name, $args}`
  TemplateValue(NODE* code) : node(code) {}
  TemplateValue(Word name) : word(name) {}
  TemplateValue(List items) : growing(items), is_list(true) {}
  TemplateValue(Arguments arguments) : node(arguments.list), block(arguments.block), is_list(true) {}
  // NOLINTEND(google-explicit-constructor)

  NODE* node = nullptr;
  // The block argument that ends a list of arguments.
  NODE* block = nullptr;
  // A list that has yet to be ended, and become `node`.
  List growing = {};
  Word word = {};
  bool is_list = false;
};

}  // namespace rubynode::internal
