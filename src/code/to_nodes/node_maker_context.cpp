// The NODEs of one statement, as those of its whole tree would be.

#include <map>
#include <set>

#include "code/to_nodes/node_maker.hpp"

namespace rubynode::internal::code {
namespace {

Scopes::Kind kind_of_scope(const Object& scope) {
  if (is_closure(scope)) return Scopes::Kind::block;
  if (scope.kind == Kind::MethodDef) return Scopes::Kind::method;
  return scope.kind == Kind::SingletonClassDef ? Scopes::Kind::singleton_class : Scopes::Kind::class_body;
}

// `known` has the true place of each entry that the table began with; later ones follow the `size` that the
// true table had.
void renumber_locals(NODE* statement, std::span<const std::size_t> known, std::size_t size) {
  for (std::vector<NODE*> pending = {statement}; !pending.empty();) {
    NODE* const node = pending.back();
    pending.pop_back();
    if (!node || node->type == NODE_SCOPE) continue;
    if (is_any<NODE_LVAR, NODE_LASGN, NODE_FLIP2, NODE_FLIP3>(node)) {
      const auto index = static_cast<std::size_t>(node->u3.raw() - LocalTable::kFirstIndex);
      const std::size_t true_index = index < known.size() ? known[index] : size + index - known.size();
      node->u3 = Slot::of_integer(LocalTable::kFirstIndex + static_cast<std::int64_t>(true_index));
    }
    for (const Slot slot : node->slots()) pending.push_back(slot.node());
  }
}

}  // namespace

// Only the locals that it names are declared, so that the cost does not grow with the scope.
void NodeMaker::make_among(Object& statement, Scoping& scoping) {
  const Scoping::Bookmark start = scoping.bookmark();
  scoping.read(statement);
  std::map<std::string_view, Encoding> names;
  for (const NameUse& use : scoping.uses().subspan(start.uses))
    names.emplace(use.name,
                  use.object->name ? use.object->name->encoding : use.object->value.literal()->encoding);
  scoping.rewind(start);

  std::multimap<std::size_t, std::pair<Symbol, std::size_t>> by_depth;
  for (const auto& [name, encoding] : names) {
    if (const std::optional<std::size_t> found = scoping.find(name)) {
      const Local& local = scoping.locals()[*found];
      by_depth.emplace(local.depth, std::pair(document_.symbols.intern(name, encoding), local.table_index));
    }
  }
  std::vector<std::size_t> known;
  auto next = by_depth.begin();
  for (std::size_t depth = 0; depth < scoping.open_scopes().size(); ++depth) {
    if (depth > 0) scopes_.open(kind_of_scope(*scoping.open_scopes()[depth].object), 0);
    for (; next != by_depth.end() && next->first == depth; ++next) {
      scopes_.declare(next->second.first);
      if (scopes_.current().kind != Scopes::Kind::block) known.push_back(next->second.second);
    }
  }
  knows_all_locals_ = true;
  make(statement);
  renumber_locals(made(&statement), known, start.table_size);
}

}  // namespace rubynode::internal::code
