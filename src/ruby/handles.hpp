#pragma once

#include <memory>
#include <vector>

#include <ruby.h>

#include "tree/document.hpp"

// The Ruby objects that keep C++ memory alive. A RubyNode holds its tree, and the tree holds its document.
namespace rubynode::gem {

using internal::Document;
using internal::NODE;

// A hidden Ruby object.
struct TreeData {
  std::shared_ptr<Document> document;
  // The nodes that describe a live method. They stay out of the document, which all methods of a file share.
  std::vector<NODE> live_nodes;
  // The bytes that the garbage collector has been told about.
  std::size_t weight = 0;
  VALUE file = Qnil;
  // What Slot::of_host indexes.
  VALUE hosts = Qnil;
};

// A tree without a document yet, so that Ruby can raise before anything needs freeing.
VALUE new_tree(VALUE file, VALUE hosts = Qnil);
TreeData& tree_data(VALUE tree);
// Gives the tree a document that no other tree has, and lets the garbage collector know its size.
void adopt(VALUE tree, std::shared_ptr<Document> document);

// The contents of a RubyNode.
struct Handle {
  VALUE tree;
  NODE* node;

  [[nodiscard]] Document& document() const { return *tree_data(tree).document; }
};

VALUE node_class();
// Nil for a null node.
VALUE wrap(VALUE tree, NODE* node);
// Raises TypeError for anything but a RubyNode.
const Handle& handle_of(VALUE object);

}  // namespace rubynode::gem
