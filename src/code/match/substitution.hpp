#pragma once

#include <utility>
#include <vector>

#include "code/match/replacement.hpp"

namespace rubynode::internal::code {

// Replaces one match. Where the pattern and the replacement have the same form, the matched code is edited
// in place, and so keeps its own spelling. It recurses no deeper than the replacement is.
class Substitution {
 public:
  Substitution(const Replacement& replacement, const Match& match, Meaning& meaning)
      : replacement_(replacement), match_(match), meaning_(meaning) {}

  void apply();

 private:
  // `pattern` is the part of the pattern in the same position, if any. `holder` and `slot` say where the
  // result will go.
  std::vector<Object*> build(Object& part, Object* pattern, const Object* holder, int slot);
  void edit_field(Object& part, Object& pattern, Object& code, int slot);
  Object& instantiate(Object& part);
  // Null unless that part of the replacement is a placeholder.
  [[nodiscard]] const Binding* binding_of(Object& part) const;
  std::vector<Object*> carry_over(const Binding& binding, const Object* holder, int slot);
  void credit_results();

  const Replacement& replacement_;
  const Match& match_;
  Meaning& meaning_;
  // Each part of the replacement, with the object that it has become.
  std::vector<std::pair<const Object*, Object*>> results_;
};

}  // namespace rubynode::internal::code
