#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "code/match/keywords.hpp"
#include "code/match/replacement.hpp"

namespace rubynode::internal::code {

// Replaces one match. Where the pattern and the replacement have the same form, the matched code is edited
// in place, and so keeps its own spelling. It recurses no deeper than the replacement is.
class Substitution {
 public:
  Substitution(const Replacement& replacement, const Match& match, Meaning& meaning);

  void apply();

 private:
  // `pattern` is the part of the pattern in the same position, if any. `holder` and `slot` say where the
  // result will go.
  std::vector<Object*> build(Object& part, Object* pattern, const Object* holder, int slot);
  void edit_field(Object& part, Object& pattern, Object& code, int slot);
  Object& instantiate(Object& part);
  void fill_copy(Object& part, Object& made);
  // What a placeholder stands for there; nothing if the part is none, or stays around one.
  std::optional<std::vector<Object*>> fill(Object& part, const Object* holder, int slot);
  std::vector<Object*> carry_over(const Binding& binding, const Object* holder, int slot);
  Object& convert(const Binding& binding, Object& part);
  [[nodiscard]] Name name_of(const Binding& binding) const;
  [[nodiscard]] bool is_safe(Object& call) const;
  void give_label(Object& part, Object& result);
  void set_items(Object& holder, int slot, std::vector<Object*> items);
  void unite_parameters();
  void credit_results();

  const Replacement& replacement_;
  const Match& match_;
  Meaning& meaning_;
  // Each part of the replacement, with the object that it has become.
  std::vector<std::pair<Object*, Object*>> results_;
  // Objects that stand for a local of the matched code, with its tag.
  std::vector<std::pair<Object*, std::uint32_t>> heirs_;
  // The matched calls that had `&.`, by the parts of the pattern.
  std::vector<const Object*> safe_calls_;
  // What each placeholder spelt before any edit, if it is a name.
  std::map<std::string_view, Name> names_;
  PairOrder pair_order_;
};

}  // namespace rubynode::internal::code
