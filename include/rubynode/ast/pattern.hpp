#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rubynode/ast_node.hpp"

namespace rubynode::ast {

/// What a placeholder stood for: nothing, for a receiver that is not written; one object; those of a `*$RUN`
/// or
/// `**$REST`; or a name.
using Binding = std::variant<std::monostate, Node, std::vector<Node>, std::string>;

struct PatternMatch {
  Node node;
  /// By the placeholders' names, without their `$`.
  std::map<std::string, Binding> bindings;
};

/// A match that was left as it is, because replacing it would have changed what other code means.
struct SkippedMatch {
  Node node;
  std::string reason;
};

struct RewriteResult {
  /// What now stands for the object that was searched.
  Node root;
  std::size_t replaced = 0;
  std::vector<SkippedMatch> skipped;
};

/// A pattern as `rubynode find` takes it; docs/commands/find-and-rewrite.md is the guide. Any number of
/// threads may use one, each on its own tree.
class Pattern {
 public:
  /// Gives the replacement for a match, or nothing to leave it.
  using Chooser = std::function<std::optional<std::string>(const PatternMatch&)>;

  /// Throws SyntaxError, or std::invalid_argument unless it is one statement.
  explicit Pattern(std::string_view source);

  [[nodiscard]] std::optional<PatternMatch> match(const Node& node) const;
  /// At and below `root`, in the order of the text.
  [[nodiscard]] std::vector<PatternMatch> find(const Node& root) const;

  /// Edits the tree, with the guarantee of `rubynode rewrite`. If a replacement is faulty, these throw as the
  /// constructor does, and change nothing.
  RewriteResult rewrite(const Node& root, std::string_view replacement) const;
  RewriteResult rewrite(const Node& root, const Chooser& choose) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace rubynode::ast
