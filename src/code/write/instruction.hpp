#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "code/model/object.hpp"

namespace rubynode::internal::code {

// One step in writing an object. `range` lies in that object's origin.
struct Instruction {
  enum class Type : std::uint8_t {
    copy,             // `range`
    print,            // `text`, whose later lines are indented as the object's first line is
    print_as_source,  // `text`, whose later lines move as those of the source do
    print_verbatim,   // `text`

    // These stand for the instructions of `object`.
    child,        // where it stood
    moved_child,  // somewhere else, with its comments
    item,         // where it stood in an edited list, with its comments
    // Around those, once they have been put in.
    enter,
    enter_moved,
    leave,
    leave_new,

    begin_statements,
    next_statement,  // with `text` before its line break
    tidy_line,
    open_heredoc,
    close_heredoc,
    keep_line,  // what follows stands for the source at `range`

    // A list with commas. If its items have comments, lines break at these places.
    open_list,           // `text` is not empty if it has brackets
    open_list_of_lines,  // the same, for a list that has line breaks of its own
    between_items,
    close_list,
    break_before_item,
    break_before_bracket,

    // Of the comments in `range`:
    detach_comments,  // no `copy` has them
    comments_above,
    comments_after,  // beside this line, or below it if they stood alone
    comments_below,
    // Those that nothing else writes come here, or beside the code that they were written for.
    keep_comments,
    keep_comments_below,
    // The same, for code that has been replaced or removed. An edit lets these go.
    keep_replaced_comments,
    keep_removed_comments,
  };

  Type type;
  Range range = {0, 0};
  std::string_view text = {};
  Object* object = nullptr;
};

using Type = Instruction::Type;
using Plan = std::vector<Instruction>;

inline void add_text(Plan& plan, std::string_view text) {
  plan.push_back({.type = Type::print, .text = text});
}

inline void add_moved(Plan& plan, Object& child) {
  plan.push_back({.type = Type::moved_child, .object = &child});
}

// An instruction as part of a whole text.
struct Task : Instruction {
  [[nodiscard]] std::span<const Range> comments() const {
    return origin ? origin->comments_in(range) : std::span<const Range>();
  }

  const Origin* origin;
  // A copy of some code has the comments of the code itself, but may detach others. So the two are told apart
  // by the nearest object around them that was put where it is.
  const Object* region;
};

}  // namespace rubynode::internal::code
