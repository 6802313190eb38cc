#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "base/arena.hpp"
#include "flow/graph.hpp"
#include "tree/document.hpp"

namespace rubynode::internal::flow {

// Whether a step is a line of its block, as opposed to a part of one.
bool has_own_line(const Step& step);

// As Ruby.
std::string constant_text(const Constant& constant);

// The blocks of a graph as lines of Ruby in SSA form, in the encoding of the source.
class Listing {
 public:
  struct Line {
    std::string code;
    // The value if it is a constant, and what a block or a bare `super` reads.
    std::string note;
    // kNone for a definition at the head of the block.
    Index step = kNone;

    [[nodiscard]] std::string with_note() const { return note.empty() ? code : code + "  # " + note; }
  };

  Listing(const Document& document, const Family& family, Index graph);

  std::vector<Line> lines(const Block& block);

 private:
  [[nodiscard]] Line head_line(const Definition& definition) const;
  [[nodiscard]] std::string name(Index definition) const;
  [[nodiscard]] std::string variable_name(const Step& step) const;
  [[nodiscard]] std::string temporary_name(Index step) const;
  void add_to_note(Index index, std::string& note) const;

  std::string step_text(Index index);
  std::string operand_text(Index index);
  std::string merge_text(const Step& step);
  std::string test_text(const Step& step);
  std::string targets_text(NODE* targets);
  std::string print(NODE* copy);

  // A copy with SSA names, temporaries in place of what ran earlier, and no bodies.
  NODE* copy_of(NODE* root);
  NODE* copy_one(NODE* node, bool is_root, std::vector<NODE*>& pending);
  NODE* current_value(NODE* assignment);
  void drop_body(NODE& copy);
  Symbol symbol(std::string_view text);
  NODE* make(NodeType type, Slot u1 = {}, Slot u2 = {}, Slot u3 = {});

  const Document& document_;
  const Family& family_;
  const Graph& graph_;
  // The last step of each node that a copy renames or leaves out.
  std::unordered_map<const NODE*, Index> steps_;
  // By step.
  std::vector<Index> temporaries_;
  Arena copies_;
};

}  // namespace rubynode::internal::flow
