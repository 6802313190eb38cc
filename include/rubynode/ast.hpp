#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rubynode/ast_node.hpp"
#include "rubynode/detail/ast_macros.hpp"
#include "rubynode/parse_options.hpp"
#include "rubynode/tree.hpp"

/// Code objects: a class for each row of defs/code.def, as docs/library/code-classes.md lists them. A field
/// `body` has `body()` and `set_body(...)`, and `make` takes the fields in their order.
namespace rubynode::ast {

// clang-format off
#define ABSTRACT_CLASS(Class, Base, fields) \
  class Class : public Base { RUBYNODE_CLASS_BODY(Class, Base, fields) };
#define CODE_CLASS(Class, Base, example, fields) \
  class Class : public Base { \
    RUBYNODE_CLASS_BODY(Class, Base, fields) \
    [[nodiscard]] static Class make(RUBYNODE_EACH(RUBYNODE_TAKE fields) Key = {}) { \
      const Class made(kKind); \
      try { \
        RUBYNODE_EACH(RUBYNODE_STORE fields) \
      } catch (...) { \
        made.abandon(); \
        throw; \
      } \
      return made; \
    } \
  };
#include "code.def"
#undef CODE_CLASS
#undef ABSTRACT_CLASS

// clang-format on

/// Override `visit` for the classes of interest. Each one left alone passes on to that of its base class.
class Visitor {
 public:
  virtual ~Visitor() = default;

  /// Visits `root` and all below it, parents first. Safe at any depth.
  void walk(const Node& root);

 protected:
  /// False skips the children.
  virtual bool visit(const Node& /*node*/) { return true; }
#define ABSTRACT_CLASS(Class, Base, ...) \
  virtual bool visit(const Class& node) { return visit(static_cast<const Base&>(node)); }
#define CODE_CLASS ABSTRACT_CLASS
#include "code.def"
#undef CODE_CLASS
#undef ABSTRACT_CLASS
  /// Called after the children.
  virtual void leave(const Node& /*node*/) {}
};

/// Parses a program, or throws SyntaxError.
Program parse(std::string source, const ParseOptions& options = {});

/// The Program, or its statement if it has only one. That statement prints with all the text around it.
Node to_ast(std::string source, const ParseOptions& options = {});
/// Each call gives objects of its own: editing them changes neither the NODEs nor the objects of another
/// call.
Node to_ast(const Tree& tree);
/// A `scope` gives its body. Throws std::invalid_argument for a node that means nothing alone, such as
/// `args`.
Node to_ast(const rubynode::Node& node);

}  // namespace rubynode::ast
