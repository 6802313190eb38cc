#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "rubynode/token_role.hpp"
#include "rubynode/value.hpp"

namespace rubynode {

namespace internal::code {
struct Handles;
struct Lease;
struct Object;
}  // namespace internal::code

namespace ast {

/// One for each class of code objects.
enum class Kind : std::uint8_t {
  Node,
#define ABSTRACT_CLASS(name, ...) name,
#define CODE_CLASS(name, ...) name,
#include "code.def"
#undef CODE_CLASS
#undef ABSTRACT_CLASS
};

/// The name of the class, such as "Call".
std::string_view name_of(Kind kind) noexcept;

/// How a Parameter takes its argument.
enum class ParameterKind : std::uint8_t {
  required,      // a
  optional,      // a = 1; a `required` one with a default, and the reverse
  rest,          // *a
  keyword,       // a: and a: 1
  keyword_rest,  // **a
  no_keywords,   // **nil
  block,         // &a
  forwarding,    // ...
  destructured,  // (a, b)
  block_local,   // |; a|
};

/// What a name stands for.
enum class NameKind : std::uint8_t {
  local,
  instance_variable,
  class_variable,
  global_variable,
  constant,
  method
};

/// The `value` of any Literal.
using LiteralValue = std::variant<Value::Nil, bool, Integer, double, Value::Rational, Value::Complex,
                                  Value::String, Value::Symbol, Value::Regexp>;

/// A `#` comment, or a block from `=begin` to `=end`. Its last line break is not part of it.
struct Comment {
  std::string text;
  Range range;
};

/// A handle on one code object, which keeps its whole tree alive. Copies of a handle stand for the same
/// object, so edits are `const`. An edit that is refused throws std::invalid_argument and changes nothing.
/// One thread at a time may use a tree, even to read it. docs/library/code-objects.md is the guide.
class Node {
 public:
  static constexpr Kind kKind = Kind::Node;

  [[nodiscard]] Kind kind() const noexcept;
  /// Whether it is of that class or a subclass.
  [[nodiscard]] bool is(Kind kind) const noexcept;
  template <typename Class>
  [[nodiscard]] bool is() const noexcept {
    return is(Class::kKind);
  }
  /// Throws std::invalid_argument if it is of another class.
  template <typename Class>
  [[nodiscard]] Class as() const {
    expect(Class::kKind);
    return Class(Key(), *this);
  }

  [[nodiscard]] std::optional<Node> parent() const;
  /// In the order of the text.
  [[nodiscard]] std::vector<Node> children() const;
  /// Deep, and without a parent.
  [[nodiscard]] Node copy() const;

  /// These three, like every setter, take `other` itself if it has no parent, and otherwise a copy of it.
  void replace_with(const Node& other) const;
  void insert_before(const Node& other) const;
  void insert_after(const Node& other) const;
  void remove() const;

  /// The text, in which only what was edited is printed anew.
  [[nodiscard]] std::string to_ruby() const;
  /// The NODEs of the code as it is now; nothing for an empty body. Later edits do not change them.
  [[nodiscard]] std::optional<rubynode::Node> to_node() const;
  /// Where it was parsed from; nothing for an object that was made.
  [[nodiscard]] std::optional<Range> range() const noexcept;
  [[nodiscard]] std::optional<Position> begin_position() const;

  /// Where one of its own tokens was parsed from; nothing if that was not written. Edits do not change this,
  /// nor the comments below. docs/library/tokens.md is the guide.
  [[nodiscard]] std::optional<Range> token(TokenRole role) const;
  /// The comments that a statement, a clause or a list item owns, and that move with it.
  [[nodiscard]] std::vector<Comment> comments_above() const;
  [[nodiscard]] std::optional<Comment> comment_beside() const;
  /// All the comments inside its range. For a Program, that is the whole file.
  [[nodiscard]] std::vector<Comment> comments() const;

  /// This object and all below it that are of a class and pass the test, parents first.
  template <typename Class = Node>
  [[nodiscard]] std::vector<Class> find_nodes(const std::function<bool(const Class&)>& test = nullptr) const {
    std::vector<Class> found;
    for (const Node& node : all_of(Class::kKind)) {
      if (!test || test(node.as<Class>())) found.push_back(node.as<Class>());
    }
    return found;
  }
  /// Replaces each object for which `replacement` gives another, children first. Returns what now stands for
  /// this one.
  Node replace_nodes(const std::function<std::optional<Node>(const Node&)>& replacement) const;

  /// The names that it and all below it set or define, and those that they read or call: each once, in the
  /// order of the text. A bare name is a local or a method by what the whole tree makes it.
  [[nodiscard]] std::vector<std::string> defined_names(std::optional<NameKind> kind = {}) const;
  [[nodiscard]] std::vector<std::string> used_names(std::optional<NameKind> kind = {}) const;
  /// `base`, with a number behind it if need be, so that nothing in the whole tree has that name.
  [[nodiscard]] std::string fresh_name(std::string_view base = "tmp") const;
  /// Renames the outermost local `name` that this code mentions, everywhere in its scope. Refuses if any name
  /// would come to mean something else.
  void rename_local(std::string_view name, std::string_view new_name) const;

  /// Whether both are handles on one object.
  [[nodiscard]] bool same_as(const Node& other) const noexcept { return object_ == other.object_; }
  /// The same code, whatever its spelling, comments and parentheses.
  friend bool operator==(const Node& left, const Node& right);

 protected:
  // What the classes of ast.hpp are made of.
  struct Key {};
  Node(Key /*key*/, const Node& node) : Node(node) {}
  explicit Node(Kind kind);
  void abandon() const;

  [[nodiscard]] std::string name_field() const;
  [[nodiscard]] std::optional<Node> child_field(int slot) const;
  [[nodiscard]] std::vector<Node> list_field(int slot) const;
  [[nodiscard]] bool flag_field(int bit) const noexcept;
  [[nodiscard]] LiteralValue value_field() const;
  [[nodiscard]] ParameterKind kind_field() const noexcept;
  [[nodiscard]] std::optional<unsigned> ssa_field() const noexcept;
  [[nodiscard]] Node function_field() const;

  void set_name_field(std::string_view name) const;
  void set_child_field(int slot, const std::optional<Node>& child) const;
  void set_list_field(int slot, const std::vector<Node>& items) const;
  void set_flag_field(int bit, bool on) const;
  void set_value_field(const LiteralValue& value) const;
  void set_kind_field(ParameterKind kind) const;
  void set_ssa_field(std::optional<unsigned> number) const noexcept;
  void set_function_field(const Node& function) const;

 private:
  friend struct internal::code::Handles;
  explicit Node(internal::code::Object& object);

  void expect(Kind kind) const;
  [[nodiscard]] std::vector<Node> all_of(Kind kind) const;

  std::shared_ptr<internal::code::Lease> lease_;
  internal::code::Object* object_;
};

}  // namespace ast
}  // namespace rubynode
