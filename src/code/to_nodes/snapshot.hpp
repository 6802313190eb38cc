#pragma once

#include <cstddef>
#include <memory>
#include <unordered_map>

#include "code/model/scoping.hpp"

namespace rubynode::internal::code {

// The NODEs of an object and all below it as they are now, in a document of their own that has no text. The
// parser's own Builder makes them, so shapes, kinds of local and tables are those that parsing the code would
// give. Below the root of a whole Program, a local that is read before it is set is one of the document's
// given locals.
class Snapshot {
 public:
  // Throws Unwritable for code that has no NODEs, such as a While without a condition.
  explicit Snapshot(Object& root);
  // Of a statement, among the locals that exist where `scoping` has stopped, just before it.
  Snapshot(Object& statement, Scoping& scoping);
  // Of objects that stand for the NODEs of that document as they are.
  Snapshot(Object& root, std::shared_ptr<Document> parsed);

  // Of the whole tree that holds the object. The same one until the next edit.
  static std::shared_ptr<const Snapshot> of_tree(Object& object);
  // One that gives the object the same NODEs, but may hold no more than its statement.
  static std::shared_ptr<const Snapshot> around(Object& object);

  [[nodiscard]] const std::shared_ptr<Document>& document() const { return document_; }
  [[nodiscard]] Object& root() const { return *root_; }
  // Whether some object was written in a way that Ruby does not have, such as `a++`.
  [[nodiscard]] bool has_extensions() const { return has_extensions_; }

  // The outermost NODE of the object: for a call with a block, and for that Block, the `iter`. Null for what
  // has none, such as a Pair or an empty body.
  [[nodiscard]] NODE* node_of(const Object& object) const;
  // The outermost object of the NODE, bodies aside: for a `lasgn` with a value, the Assign. Null for what has
  // none, such as a list cell or a `synthetic` read.
  [[nodiscard]] Object* object_of(const NODE* node) const;
  // The Variable or Parameter that a NODE reads, sets or declares; that is where an `ssa_number` goes. The
  // parameters of an `args` have no NODEs: they are the `params` of the MethodDef, in their order.
  [[nodiscard]] Object* variable_of(const NODE* node) const;

 private:
  friend class NodeMaker;

  Object* root_;
  // The text that the tree was read from, if any.
  const Origin* home_;
  bool has_extensions_ = false;
  std::shared_ptr<Document> document_;
  std::unordered_map<const Object*, NODE*> nodes_;
  std::unordered_map<const NODE*, Object*> objects_;
};

}  // namespace rubynode::internal::code
