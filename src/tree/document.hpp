#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/arena.hpp"
#include "base/diagnostics.hpp"
#include "base/source.hpp"
#include "base/symbol_table.hpp"
#include "rubynode/parse_options.hpp"
#include "tree/node.hpp"
#include "tree/token_table.hpp"

namespace rubynode::internal {

// A magic comment that changes what the program means.
struct MagicComment {
  enum class Key : std::uint8_t { encoding, frozen_string_literal, shareable_constant_value };

  Key key;
  Range value;
};

// A heredoc's node has the range of its opener, `<<A`. The children of that node lie in `body`.
struct Heredoc {
  Range opener;
  Range body;
  // The line that ends it, with its line break.
  Range terminator;
};

// Text that plain Ruby spells otherwise, as `elsif` for `elif`, or not at all.
struct Spelling {
  Range range;
  std::string_view text;
};

// One parsed program: the owner of its source, its nodes and everything beside them.
struct Document {
  Document(std::string text, std::string file, int first_line)
      : source(std::move(text), std::move(file), first_line), symbols(arena, source.text().size()) {}

  NODE* make(NodeType type, Range range, Slot u1 = {}, Slot u2 = {}, Slot u3 = {}) {
    return arena.make<NODE>(type, Marks(), range, u1, u2, u3);
  }

  [[nodiscard]] bool is_erb() const { return !markup.empty(); }
  // The part of `markup` that holds the offset, or null.
  [[nodiscard]] const Range* markup_at(std::uint32_t offset) const;
  // A node that begins there stands for a template's text or tag, and is nothing that its author wrote.
  [[nodiscard]] bool is_markup(std::uint32_t offset) const { return is_erb() && markup_at(offset); }
  [[nodiscard]] bool is_only_markup(Range range) const {
    return is_markup(range.begin) && markup_at(range.begin)->contains(range);
  }

  Source source;
  Arena arena;
  SymbolTable symbols;
  // The Ruby that the tree is for. Whatever is printed from it must mean the same there.
  RubyVersion target = kDefaultRubyVersion;
  // If there are any errors, the tree is partial.
  Diagnostics diagnostics;

  // Null for an empty program.
  NODE* root = nullptr;
  // The `scope` of the only BEGIN block, or a `block` of them, or null.
  NODE* begin_blocks = nullptr;
  // The program's own table, which starts with the locals that it was given; null if it has none.
  const LocalTable* locals = nullptr;
  std::vector<Symbol> given_locals;

  // In the order of the source. A `#` comment ends before its line break; `=begin` ends with its `=end` line.
  std::vector<Range> comments;
  std::vector<MagicComment> magic_comments;
  // In the order of their openers.
  std::vector<Heredoc> heredocs;
  // What follows the `__END__` line.
  std::optional<Range> data;
  std::vector<Spelling> spellings;
  // It has nodes of an experiment's own types, whose meaning in Ruby `parse_desugared` gives.
  bool has_added_types = false;
  // Of an ERB template: all that lies before, between and after the code of its tags, with their `<%` and
  // `%>`.
  std::vector<Range> markup;

  // What it was parsed with. Nothing for a tree that was built in another way, which has no tokens.
  std::optional<ParseOptions> options;
  // Read these through `tokens_of`, which fills them in if the parse did not record them.
  TokenTable tokens;
  std::once_flag tokens_recorded;
};

}  // namespace rubynode::internal
