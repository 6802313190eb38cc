#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "base/arena.hpp"
#include "flow/graph.hpp"
#include "tree/document.hpp"

namespace rubynode::internal::flow {

// Whether an instruction is a line of its block, as opposed to a part of one.
bool has_own_line(const Instruction& instruction);

// The constant as a Ruby literal.
std::string constant_text(const Constant& constant);

// The blocks of a graph as lines of Ruby in SSA form, in the encoding of the source.
class Listing {
 public:
  struct Line {
    std::string code;
    std::string note;  // the value if it is a constant, and what a closure or a bare `super` reads
    const NODE* node = nullptr;

    [[nodiscard]] std::string with_note() const { return note.empty() ? code : code + "  # " + note; }
  };

  Listing(const Document& document, const ScopeGraphs& scope, Index graph);

  std::vector<Line> lines(const BasicBlock& block);

 private:
  [[nodiscard]] Line definition_line(Index index, const NODE* node) const;
  [[nodiscard]] std::string ssa_name(Index definition) const {
    return scope_.ssa_name(graph_.definitions[definition]);
  }
  // Of the local that an instruction reads or sets, or else of its temporary.
  [[nodiscard]] std::string name(Index index) const;
  void add_to_note(Index index, std::string& note) const;
  std::string text(Index index);
  std::string operand_text(Index index);
  std::string targets_text(NODE* targets);
  // With SSA names, with temporaries in place of what ran earlier, and without bodies.
  std::string node_text(NODE* root);
  NODE* copy_for_printing(NODE* node, bool is_root);
  NODE* old_value(NODE* assignment);
  Symbol symbol(std::string_view text);
  NODE* make(NodeType type, Slot first = {}, Slot second = {}, Slot third = {}, Marks marks = {});

  const Document& document_;
  const ScopeGraphs& scope_;
  const Graph& graph_;
  std::unordered_map<const NODE*, Index> instruction_of_;  // the last one, for each node that a copy replaces
  std::vector<Index> temporaries_;                         // by instruction: the number after `%`, or 0
  Arena copies_;
};

}  // namespace rubynode::internal::flow
