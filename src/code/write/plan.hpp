#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "code/model/comments.hpp"
#include "code/to_nodes/snapshot.hpp"
#include "unparse/splice.hpp"

namespace rubynode::internal::code {

// One step in writing an object. Ranges lie in that object's origin.
struct Step {
  enum class Type : std::uint8_t {
    copy,             // `range`
    print,            // `text`, whose later lines are indented as the object's first line is
    print_as_source,  // `text`, whose later lines move as those of the source do
    print_verbatim,   // `text`
    child,            // `object`, where it stood
    moved_child,      // `object` with its comments, somewhere else
    item,             // `object` with its comments, where it stood
    begin_statements,
    next_statement,  // with `text` before its line break
    tidy_line,
    open_heredoc,
    close_heredoc,
    // Of the comments in `range`:
    lift,  // no `copy` has them
    above,
    beside,
    below,
    rescue,        // those that would be lost come here
    rescue_below,  // the same, but after what this line has already
    // These mark where the steps of `object` begin and end.
    enter,
    enter_moved,
    leave,
    leave_new,
  };

  Type type;
  Range range = {0, 0};
  std::string_view text = {};
  Object* object = nullptr;
};

using Plan = std::vector<Step>;

// How much of a statement is printed anew. More than `least` is only for text that did not read back right.
enum class Reprint : std::uint8_t { least, holders, statement, everything };
using Reprints = std::unordered_map<const Object*, Reprint>;

// Decides how each object is written: as a patch of its own text if it can be, else composed from its parts,
// else by the Printer.
class Planner {
 public:
  Planner(const Snapshot& snapshot, const Reprints& reprints);

  // `moved` tells that the text around it is not the text that it had.
  Plan plan(Object& object, bool moved);

  // Whether the comments of that item have gone elsewhere with it.
  [[nodiscard]] bool travels(const Origin& origin, const Written& item) const;
  // The text of the items that were removed or replaced, with their comments.
  [[nodiscard]] const std::vector<std::pair<const Origin*, Range>>& gone() const { return gone_; }

 private:
  friend class Patcher;
  friend class ListPlanner;

  struct Change {
    Reprint reprint;
    std::optional<Plan> plan = {};
  };

  std::vector<Object*> find_changes(const Reprints& reprints);
  void note_departures(Object& object);
  [[nodiscard]] bool is_changed(const Object& object) const { return changes_.contains(&object); }
  [[nodiscard]] Reprint reprint_of(const Object& object) const;
  // Null unless the Printer takes the object for an expression.
  [[nodiscard]] const Place* place_of(const Object& object) const;
  // Whether it can be written without its holder.
  [[nodiscard]] bool stands_alone(const Object& object) const;
  [[nodiscard]] bool needs_parentheses(const Object& object) const;
  std::string_view keep(std::string_view text) { return texts_.copy(text); }

  // patch.cpp
  std::optional<Plan> patch(Object& object);

  // list_plan.cpp

  // A list that takes the place of the text from its first seat to its last.
  void add_list(Plan& plan, const Object& holder, std::span<const Written> seats, Objects items, bool commas);
  Plan statements(Object& brace);

  // compose.cpp

  std::optional<Plan> compose(Object& object);
  Plan reprint(Object& object);
  void add_body(Plan& plan, const Object& holder, Object& brace);
  void add_joined(Plan& plan, Objects items);
  void add_indented(Plan& plan, const Object& holder, Object& brace);
  std::optional<Plan> compose_pair(Object& pair);
  std::optional<Plan> compose_heredoc(Object& string);
  Plan compose_parameter(Object& parameter);
  Plan compose_block(Object& block);
  Plan compose_clause(Object& clause);

  const Snapshot& snapshot_;
  const Places places_;
  std::unordered_map<const Object*, Change> changes_;
  std::set<std::tuple<const void*, std::uint32_t, std::uint32_t>> travellers_;
  std::vector<std::pair<const Origin*, Range>> gone_;
  Arena texts_;
};

// Whether a body has been given a statement of several lines.
bool gained_lines(Object& brace);

// What a field held when its object was read.
std::vector<Written> seats_of(Object& holder, int slot);

}  // namespace rubynode::internal::code
