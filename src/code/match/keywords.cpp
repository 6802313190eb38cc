#include "code/match/keywords.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "code/model/edit.hpp"
#include "code/model/equality.hpp"

namespace rubynode::internal::code {

PairOrder::PairOrder(const Template& pattern, const Match& match) {
  const auto add = [this](const Object& key, const Object& part, Object& code) {
    positions_.emplace(&key,
                       Position{code.parent, static_cast<std::size_t>(part.original_index), index_of(code)});
  };
  for (const auto& [part, code] : match.counterparts) {
    if (part->kind == Kind::Pair) add(*part, *part, *code);
  }
  for (const Placeholder& rest : pattern.placeholders()) {
    const Binding* const binding = rest.kind == Placeholder::Kind::keywords ? match.find(rest.name) : nullptr;
    for (Object* const pair : binding ? Objects(binding->objects) : Objects())
      add(*pair, *rest.object, *pair);
  }
}

void PairOrder::note(const Object& result, const Object& pattern_pair) {
  if (const auto found = positions_.find(&pattern_pair); found != positions_.end())
    positions_[&result] = found->second;
}

void PairOrder::restore(std::vector<Object*>& pairs) const {
  std::vector<Object*> known;
  std::ranges::copy_if(pairs, std::back_inserter(known),
                       [this](const Object* pair) { return positions_.contains(pair); });
  const auto is_reordered = [this](const Object* one, const Object* next) {
    return positions_.at(one).hash != positions_.at(next).hash ||
           positions_.at(one).in_pattern > positions_.at(next).in_pattern;
  };
  if (std::ranges::adjacent_find(known, is_reordered) != known.end()) return;
  std::ranges::stable_sort(known, {}, [this](const Object* pair) { return positions_.at(pair).in_code; });
  auto next = known.begin();
  for (Object*& pair : pairs) {
    if (positions_.contains(pair)) pair = *next++;
  }
}

void merge_keywords(std::vector<Object*>& arguments) {
  std::erase_if(arguments, [](Object* item) { return item->is_vacant(); });
  while (arguments.size() > 1 && is_keywords(*arguments.back()) && is_keywords(*arguments.end()[-2])) {
    const Objects added = arguments.back()->list(field::HashExpr::items);
    arguments.pop_back();
    Object& keywords = *arguments.back();
    for (Object* const pair : std::vector<Object*>(added.begin(), added.end())) {
      release(*pair);
      insert(keywords, field::HashExpr::items, keywords.list(field::HashExpr::items).size(), *pair);
    }
  }
}

void expect_unique_key(Object& pair) {
  Object& key = *pair.child(field::Pair::key);
  for (Object* const other :
       key.is(Kind::Literal) && pair.parent ? pair.parent->list(pair.slot) : Objects()) {
    if (other == &pair || other->kind != Kind::Pair || !equal(key, *other->child(field::Pair::key))) continue;
    const std::string name = key.value.symbol() ? " `" + std::string(key.value.symbol()->text) + '`' : "";
    throw std::invalid_argument("the key" + name + " is there already");
  }
}

}  // namespace rubynode::internal::code
