#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rubynode/node.hpp"
#include "rubynode/parse_options.hpp"
#include "rubynode/syntax_error.hpp"
#include "rubynode/value.hpp"

namespace rubynode {

/// A parsed program with its source. Copies are cheap and share it; it lives, and the views that it hands
/// out stay valid, until its last Tree and its last Node are gone. Threads may read it at once.
class Tree {
 public:
  /// Nothing for an empty program.
  [[nodiscard]] std::optional<Node> root() const noexcept;
  /// The `scope` of the only `BEGIN` block, or a `block` of them, whatever ParseOptions::prelude says.
  [[nodiscard]] std::optional<Node> begin_blocks() const noexcept;
  /// The root's `transform`; nil for an empty program.
  [[nodiscard]] Value transform(TransformOptions options = {}) const;
  /// The program's own local variables, beginning with ParseOptions::locals.
  [[nodiscard]] std::vector<std::string> locals() const;
  /// The version of Ruby that it was read as.
  [[nodiscard]] RubyVersion target() const noexcept;
  /// In the order of the source. Without ParseOptions::warnings, only "increment_changes_meaning" is given.
  [[nodiscard]] std::vector<Diagnostic> warnings() const;

  [[nodiscard]] std::string_view file() const noexcept;
  /// The name of the source's encoding, such as "UTF-8".
  [[nodiscard]] std::string_view encoding() const noexcept;
  /// The bytes that were parsed.
  [[nodiscard]] std::string_view source() const noexcept;
  /// The part of them that lies in `range`.
  [[nodiscard]] std::string_view source(Range range) const noexcept;
  /// An offset past the end counts as the end.
  [[nodiscard]] Position position(std::uint32_t offset) const;

  /// In the order of the source. A `#` comment ends before its line break, and `=begin` with its `=end` line.
  [[nodiscard]] std::span<const Range> comments() const noexcept;
  /// What follows the `__END__` line, if there is one.
  [[nodiscard]] std::optional<Range> data() const noexcept;

  /// Structural equality of the roots; see Node.
  friend bool operator==(const Tree& left, const Tree& right);

 private:
  friend struct internal::Access;
  explicit Tree(std::shared_ptr<internal::Document> document) noexcept : document_(std::move(document)) {}

  std::shared_ptr<internal::Document> document_;
};

}  // namespace rubynode
