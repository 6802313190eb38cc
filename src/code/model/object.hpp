#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "code/model/origin.hpp"
#include "code/model/schema.hpp"

// What a handle points to. The NODEs never change. An Object is the entry of one of them in an index that
// gives it a parent and named fields; the index grows as it is read, and takes the edits. A Snapshot turns
// the result into NODEs again, and `write` into text.
namespace rubynode::internal::code {

class Snapshot;
struct Forest;
struct Object;

using Objects = std::span<Object* const>;

struct Pool {
  Arena arena;
  Forest* forest = nullptr;
};

// Owns objects. When one moves to another tree, the two forests become one, so that all handles stay valid.
struct Forest : std::enable_shared_from_this<Forest> {
  static std::shared_ptr<Forest> make();
  static void merge(Forest& one, Forest& other);

  [[nodiscard]] Pool& pool() const { return *pools.front(); }
  const Origin* keep(const Origin& origin) { return origins.insert(origin.shared_from_this()).first->get(); }

  std::vector<std::unique_ptr<Pool>> pools;
  std::unordered_set<std::shared_ptr<const Origin>> origins;
  // The `host` of one of its objects, and how to tie the lives of two such together when forests merge.
  struct {
    std::uintptr_t object = 0;
    void (*join)(std::uintptr_t, std::uintptr_t) = nullptr;
  } host;
  // Of the tree that was last asked for, until the next edit.
  std::shared_ptr<const Snapshot> snapshot;
  // If set, it has all of the above.
  std::shared_ptr<Forest> merged_into;
};

// An object's text in its origin.
struct Written {
  // Empty if it has none.
  Range range = {0, 0};
  Kind kind = Kind::Node;
  // It owns the comments on the lines above it, and the one beside its end.
  bool leads = false;
  bool trails = false;
  // The text means this only where it stands: a word of `%w[]`, an `elsif`, the `a:` of a pair.
  bool bound = false;
  // Only one statement can stand there, as before a modifier.
  bool lone = false;
};

// An object as it was read.
struct Original {
  std::string_view name;
  std::uint8_t flags = 0;
  std::array<std::span<const Written>, kSlots> seats = {};
};

// A vector in an arena.
class Children {
 public:
  [[nodiscard]] Objects items() const { return {items_, size_}; }
  void insert(std::size_t index, Object* item, Arena& arena);
  void erase(std::size_t index);
  void clear() { size_ = 0; }

 private:
  Object** items_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
};

struct Object {
  static constexpr int kNoSeat = -1;

  static Object& make(Pool& pool, Kind kind);

  // These read the children from the NODE when first asked.
  Objects list(int slot);
  Object* child(int slot) { return list(slot).empty() ? nullptr : list(slot).front(); }
  // In the order of the text.
  void append_children(std::vector<Object*>& out);

  [[nodiscard]] bool is(Kind base) const { return is_a(kind, base); }
  [[nodiscard]] bool has(Mark mark) const { return marks.has(mark); }
  [[nodiscard]] bool flag(int bit) const { return (flags >> bit & 1U) != 0; }
  [[nodiscard]] std::string_view name_text() const { return name ? name->text : ""; }
  [[nodiscard]] bool has_text() const { return origin && written.range.size() > 0; }
  // A Brace without parentheses.
  [[nodiscard]] bool is_body() const { return kind == Kind::Brace && !flag(field::Brace::is_paren); }
  // Of an If or a While: written after its statement, and it still has just one.
  bool is_modifier();
  // Keywords that have lost their last pair count as absent.
  bool is_vacant();
  // Of the holder, if it is not a Program that only keeps the text around its one statement.
  Object* visible_parent();
  Object& root();

  void put_flag(int bit, bool on) {
    flags = static_cast<std::uint8_t>(on ? flags | 1U << bit : flags & ~(1U << bit));
  }
  void put_name(std::string_view text, Encoding encoding);

  Kind kind = Kind::Node;
  // The flags of its row, or the kind of a Parameter.
  std::uint8_t flags = 0;
  // Which of its parent's fields holds it.
  std::uint8_t slot = 0;
  bool expanded : 1 = true;
  // It or something below it was edited.
  bool touched : 1 = false;
  // It is not where it was read.
  bool placed : 1 = false;
  // Put before an item, it stays with that item and not with the one above.
  bool leans_forward : 1 = false;
  // A Program that `to_ast` made for one statement.
  bool implicit : 1 = false;
  // A call that was written as `f a`, or a block as `{ |a,| }`.
  bool command : 1 = false;
  bool excess_comma : 1 = false;
  // It or a holder owns the comments at that end.
  bool lead_taken : 1 = false;
  bool trail_taken : 1 = false;
  Marks marks;
  // Its number among the field's original items, or that of the one that it replaced.
  int seat = kNoSeat;
  std::optional<unsigned> ssa_number;
  Written written;

  // Names of different objects compare by their text.
  Symbol name = nullptr;
  Slot value;
  std::array<Children, kSlots> children;
  Object* parent = nullptr;

  Pool* pool = nullptr;
  // Null for one that was made.
  const Origin* origin = nullptr;
  NODE* node = nullptr;
  // Null until one of its own fields is edited.
  const Original* original = nullptr;
  // The object that stands for it in a program that embeds the library.
  std::uintptr_t host = 0;
};

// Those of `root` and all below it that are of that class, parents first.
std::vector<Object*> all_of(Object& root, Kind kind);
// `root` and all below it, children first.
std::vector<Object*> children_first(Object& root);

}  // namespace rubynode::internal::code
