#include "context/scopes.hpp"

#include <utility>

namespace rubynode::internal {

Scopes::Scopes() {
  constexpr std::size_t kUsualMost = 32;
  constexpr std::size_t kUsualNames = 256;
  bindings_.resize(kUsualNames);
  scopes_.reserve(kUsualMost);
  declarations_.reserve(kUsualMost);
  tables_.reserve(kUsualMost);
  open(Kind::program, 0);
}

void Scopes::open(Kind kind, std::uint32_t begin) {
  Scope scope = {kind, begin, static_cast<std::uint32_t>(scopes_.size()),
                 static_cast<std::uint32_t>(declarations_.size()),
                 static_cast<std::uint32_t>(tables_.size())};
  if (kind == Kind::block) {
    scope.owner = current().owner;
    scope.outer_block_is_numbered = current().outer_block_is_numbered || current().highest_numbered != 0;
  }
  scopes_.push_back(scope);
  owner_ = scope.owner;
}

void Scopes::close() {
  for (; declarations_.size() > current().first_declaration; declarations_.pop_back()) {
    bindings_[declarations_.back().name->index] = declarations_.back().hidden;
  }
  const Scope closed = current();
  scopes_.pop_back();
  owner_ = current().owner;
  if (closed.kind == Kind::block) {
    current().inner_block_is_numbered |= closed.inner_block_is_numbered || closed.highest_numbered != 0;
  } else {
    tables_.resize(closed.first_table_entry);
  }
}

Scopes::Local Scopes::declare(Symbol name) {
  if (name->index >= bindings_.size()) bindings_.resize(std::size_t{2} * name->index);
  const Local local = {depth(), current().kind == Kind::block ? 0 : reserve(name)};
  declarations_.push_back({name, std::exchange(bindings_[name->index], {local.depth + 1, local.index})});
  return local;
}

std::uint32_t Scopes::reserve(Symbol name) {
  tables_.push_back(name);
  return static_cast<std::uint32_t>(table().size() - 1);
}

std::span<const Symbol> Scopes::table() const {
  return std::span(tables_).subspan(owner().first_table_entry);
}

std::vector<Scopes::Declared> Scopes::declared_since(std::optional<std::uint32_t> offset) const {
  std::size_t index = declarations_.size();
  while (index > scopes_.back().first_declaration && declarations_[index - 1].offset >= offset) --index;
  std::vector<Declared> recent;
  for (; index < declarations_.size(); ++index)
    recent.push_back({declarations_[index].name, declarations_[index].offset.value_or(0)});
  return recent;
}

void Scopes::take_back(std::size_t count) {
  for (; count > 0; --count, declarations_.pop_back()) {
    const Declaration& last = declarations_.back();
    if (current().kind != Kind::block)
      tables_.resize(current().first_table_entry + find(last.name).value_or(Local{}).index);
    bindings_[last.name->index] = last.hidden;
  }
}

void Scopes::alias(Symbol name, Symbol local) {
  if (name->index >= bindings_.size()) bindings_.resize(std::size_t{name->index} + 1);
  declarations_.push_back({name, std::exchange(bindings_[name->index], bindings_[local->index])});
}

void Scopes::drop_alias(Symbol name) {
  for (std::size_t index = declarations_.size(); index-- > current().first_declaration;) {
    if (declarations_[index].name != name) continue;
    bindings_[name->index] = declarations_[index].hidden;
    declarations_.erase(declarations_.begin() + static_cast<std::ptrdiff_t>(index));
    return;
  }
}

}  // namespace rubynode::internal
