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
// Whether its scope sees the locals around it.
bool is_closure(const Object& scope);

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

  // Opens the scope of `root`, with the locals that its document was given.
  explicit Scoping(Object& root);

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

  std::vector<NameUse> uses_;
  std::vector<Local> locals_;
  std::vector<Object*> conditions_;
  std::vector<Scope> scopes_;
  std::vector<Declaration> declarations_;
  // The innermost local of each name.
  std::unordered_map<std::string_view, std::size_t> innermost_;
};

}  // namespace rubynode::internal::code
