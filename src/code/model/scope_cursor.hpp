#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "code/model/scoping.hpp"

namespace rubynode::internal::code {

// Tells which locals exist at a statement. It keeps its place between calls, so that going through the
// statements in either direction, and editing each, costs in proportion.
class ScopeCursor {
 public:
  // The scoping just before the statement, which must be in a method, a class or a Program. The caller may
  // read on from there.
  Scoping& move_to(Object& statement);

  // The object's fields are about to change; of a body, its statements from that index on.
  void note_edit(Object& object, std::size_t first_changed);

 private:
  // A body around the place of the cursor.
  struct Level {
    Object* body;
    // Before each of its statements that has been reached.
    std::vector<Scoping::Bookmark> bookmarks;
  };

  void go_to(std::size_t level, std::size_t index);

  // The method, class or Program that `scoping_` began with.
  Object* owner_ = nullptr;
  Object* root_ = nullptr;
  std::optional<Scoping> scoping_;
  // The outermost first.
  std::vector<Level> levels_;
};

// The nearest statement around the object that means the same in any body; null if it is in none.
Object* statement_around(Object& object);

}  // namespace rubynode::internal::code
