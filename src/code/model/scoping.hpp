#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "code/model/object.hpp"

// What each bare name means. In Ruby that depends on the text before it, so these read the objects in the
// order in which they would be written.
namespace rubynode::internal::code {

// One local variable. The numbered parameters of a block count as one, named `_1`.
struct Local {
  std::string_view name;
  // The block, method or class that it belongs to, or the root.
  Object* scope;
  // It is `it` or `_1`.
  bool is_implicit = false;
  // The number of its scope among those that were open, from 0.
  std::size_t depth = 0;
  // Its place in the table of a scope that is no block.
  std::size_t table_index = 0;
};

struct NameUse {
  enum class Kind : std::uint8_t {
    call,  // also a Variable that nothing has set
    read,
    write,
    parameter,
    pattern,  // the `x` of `a in [x]`
    capture,  // a named group; `object` is the regexp
  };

  [[nodiscard]] bool sets() const { return kind != Kind::call && kind != Kind::read; }

  Object* object;
  std::string_view name;
  Kind kind;
  // An index of `Scoping::locals`; nothing for a call.
  std::optional<std::size_t> local;
  // The innermost scope around it.
  Object* scope;
};

// The first slot that lies inside the object's own scope of locals; kSlots if it has none.
int first_scoped_slot(const Object& object);
// A class, a module or a `class <<`.
inline bool is_class(const Object& object) {
  return object.kind == Kind::ClassDef || object.kind == Kind::ModuleDef ||
         object.kind == Kind::SingletonClassDef;
}
// Whether its scope sees the locals around it.
bool is_closure(const Object& scope);
// Its scope sees no locals around it.
inline bool is_method_or_class(const Object& object) {
  return first_scoped_slot(object) != kSlots && !is_closure(object);
}
// The method, class or Program whose table of locals serves the object; null if it has none.
Object* owner_of(const Object& object);

// The locals that the parse of a Program was given; none for another object.
std::span<const Symbol> given_locals_of(const Object& root);
// A bare name that was not read from `home`, the text of its tree. It reads as a local where one is in scope,
// whereas a call in the tree's own text stays a call.
bool is_foreign_name(const Object& call, const Origin* home);

// One moment of a walk that meets the objects as the parser would meet their text.
struct Visit {
  enum class Phase : std::uint8_t { enter, open_scope, leave };

  Phase phase;
  Role role;
  Object* object;
  // How many scopes are open around the object.
  std::uint32_t depth = 0;
  // The field of its holder that it is entered through.
  int slot = 0;
};

// For `depth_first`: appends what follows when an object is entered, up to its `leave`.
void append_visits_inside(const Visit& entry, std::vector<Visit>& pending);

class Scoping {
 public:
  struct Scope {
    Object* object;
    std::size_t first_declaration;
    // The innermost scope that is no block.
    std::size_t owner;
    std::size_t table_size = 0;
    std::optional<std::size_t> it = {};
    std::optional<std::size_t> numbered = {};
  };

  // A point between two statements.
  struct Bookmark {
    std::size_t uses, locals, conditions, declarations, scopes, table_size;
  };

  enum class ForeignNames : std::uint8_t { are_calls, may_be_locals };

  // Opens the scope of `root`, with the locals that its document was given.
  explicit Scoping(Object& root, ForeignNames foreign_names = ForeignNames::are_calls);

  // Reads `code`, or only what comes before `stop` in it; then the scopes around `stop` stay open.
  void read(Object& code, const Object* stop = nullptr);

  [[nodiscard]] std::span<const NameUse> uses() const { return uses_; }
  [[nodiscard]] std::span<const Local> locals() const { return locals_; }
  // The regexps that are matched against `$_`, and the ranges that are flip-flops.
  [[nodiscard]] Objects conditions() const { return conditions_; }

  // At the point that reading has reached:
  [[nodiscard]] std::span<const Scope> open_scopes() const { return scopes_; }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

  [[nodiscard]] Bookmark bookmark() const;
  // The scopes that were open at the bookmark must not have been closed.
  void rewind(Bookmark bookmark);

 private:
  struct Declaration {
    std::size_t local;
    std::optional<std::size_t> hidden;
  };

  void open(Object& scope);
  void forget_declarations(std::size_t kept);
  std::size_t declare(std::string_view name);
  std::optional<std::size_t> implicit_parameter(std::string_view name);
  void note(Object& object, std::string_view name, NameUse::Kind kind);
  void enter(Object& object, Role role);
  void leave(Object& object);
  void note_captures(Object& call);
  void note_conditions(Object& test);

  ForeignNames foreign_names_;
  const Origin* home_;
  std::vector<NameUse> uses_;
  std::vector<Local> locals_;
  std::vector<Object*> conditions_;
  std::vector<Scope> scopes_;
  std::vector<Declaration> declarations_;
  // The innermost local of each name.
  std::unordered_map<std::string_view, std::size_t> innermost_;
};

}  // namespace rubynode::internal::code
