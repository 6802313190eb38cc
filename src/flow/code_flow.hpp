#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "code/to_nodes/snapshot.hpp"
#include "flow/queries.hpp"

namespace rubynode::internal::flow {

// The analysis of a code object, in terms of code objects: what the C++ handles and the gem's classes ask.
// Graphs are numbered through all families, in a Site too.
class CodeFlow {
 public:
  using Objects = std::vector<code::Object*>;

  CodeFlow(code::Object& object, Assumptions assumptions);

  // The graph that was asked for.
  [[nodiscard]] Index first() const { return first_; }
  void set_ssa_numbers() const;

  [[nodiscard]] Index graph_count() const { return size_of(entries_); }
  [[nodiscard]] const Graph& graph(Index id) const { return family(id).graphs[entries_[id].index]; }
  [[nodiscard]] const Family& family(Index id) const { return families_[entries_[id].family]; }
  [[nodiscard]] code::Object& code(Index id) const { return *entries_[id].code; }
  [[nodiscard]] const std::vector<Index>& children(Index id) const { return entries_[id].children; }
  [[nodiscard]] Encoding encoding() const { return snapshot_->document()->source.encoding(); }

  Objects statements(Index id, Index block);
  [[nodiscard]] code::Object* condition(Index id, Index block) const;
  const std::vector<std::string>& lines(Index id, Index block);
  std::vector<Symbol> live(Index id, Index block, bool at_end);

  [[nodiscard]] const Definition& definition(Site site) const {
    return graph(site.graph).definitions[site.definition];
  }
  [[nodiscard]] const Variable& variable(Site site) const {
    return family(site.graph).variables[definition(site).variable];
  }
  [[nodiscard]] std::optional<Site> definition_of(const code::Object& object) const;
  [[nodiscard]] code::Object* node(Site site) const;
  [[nodiscard]] std::vector<Site> operands(Site site) const;
  [[nodiscard]] std::vector<Site> sources(Site site) const;
  std::vector<Site> users(Site site);
  Objects uses(Site site);

 private:
  struct Entry {
    Index family;
    Index index;
    code::Object* code;
    std::vector<Index> children = {};
    // By access: its object or null, and the Variables among them that get its number.
    Objects accessors = {};
    std::vector<std::pair<code::Object*, Index>> numbered = {};

    // These are made when first needed.
    std::vector<std::vector<std::string>> lines = {};
    std::vector<std::vector<Index>> reads = {};
    std::vector<std::vector<Index>> users = {};
    std::vector<bool> chosen = {};
    std::optional<Liveness> liveness = {};
  };

  void add_family(Family analysed, Index outside, std::vector<std::pair<NODE*, Index>>& pending);
  void find_accessors(Index id);
  void match_definitions(Index id);
  [[nodiscard]] code::Object* scope_object(const NODE* node) const;
  [[nodiscard]] code::Object* object_at(Index id, Index index) const;

  // Keeps the objects alive.
  std::shared_ptr<code::Forest> forest_;
  std::shared_ptr<const code::Snapshot> snapshot_;
  std::vector<Family> families_;
  std::vector<Entry> entries_;
  std::unordered_map<const code::Object*, Site> definitions_;
  Index first_ = 0;
};

}  // namespace rubynode::internal::flow
