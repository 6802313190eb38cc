// A local that hides another of its name, from its declaration to the end of the body that has it. Ruby has
// no such thing, so it gets a fresh name. Until the body ends, the written name stands for that one.

#include <algorithm>
#include <unordered_map>

#include "builder/builder.hpp"
#include "builder/templates/loose_ends.hpp"
#include "tree/views.hpp"

namespace rubynode::internal {
namespace {

// The target that `/(?<x>a)/ =~ b` makes has the text of its regexp.
bool is_named_group(const NODE& node, std::string_view text) {
  return is_local_write(&node) && node.has(Mark::synthetic) &&
         (text.starts_with('/') || text.starts_with("%r"));
}

}  // namespace

NODE* Builder::shadow(Word name, Range declaration) {
  check_not_numbered(name);
  const Word fresh = fresh_name(name.name->text, name.range);
  NODE* const target = extension(local_target(fresh));
  scopes_.alias(name.name, fresh.name);
  shadows_.push_back({name.name, fresh.name, declaration});
  return target;
}

void Builder::end_shadows(NODE* body) {
  // Those of each name, from the last to the first.
  std::unordered_map<Symbol, std::vector<Shadow>> ended;
  std::uint32_t first = 0;
  for (; !shadows_.empty() && shadows_.back().declaration.end > body->range.begin; shadows_.pop_back()) {
    scopes_.drop_alias(shadows_.back().name);
    ended[shadows_.back().name].push_back(shadows_.back());
    first = shadows_.back().declaration.end;
  }
  if (ended.empty()) return;
  for (NODE* const statement : Statements(body)) {
    if (statement->range.end < first) continue;
    for (const LooseEnds::Use& use : loose_ends_of(statement).uses) {
      const auto found = ended.find(use.name);
      if (found == ended.end() || use.is_blocks_own || is_any<NODE_VCALL, NODE_FCALL>(use.node)) continue;
      // The body of a heredoc lies after its statement.
      const std::uint32_t offset =
          (statement->range.contains(use.node->range) ? use.node : statement)->range.begin;
      const auto latest = std::ranges::partition_point(
          found->second, [offset](const Shadow& shadow) { return shadow.declaration.end > offset; });
      if (latest == found->second.end()) continue;
      if (is_named_group(*use.node, written(use.node->range)))
        refuse(use.node->range, "a named group cannot set '" + std::string(use.name->text) +
                                    "', because that local is renamed here; give the group another name");
      marked(use.node, Mark::extension)->u1 = latest->fresh;
    }
  }
}

}  // namespace rubynode::internal
