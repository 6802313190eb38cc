#pragma once

#include <span>
#include <unordered_set>

#include "code/write/planner.hpp"

namespace rubynode::internal::code {

// After a draft that did not read back right, chooses what the next one prints anew.
class Escalation {
 public:
  explicit Escalation(const Subject& subject) : root_(subject.snapshot.root()), purpose_(subject.purpose) {}

  [[nodiscard]] const Reprints& reprints() const { return reprints_; }

  // `misread` are the objects whose text went wrong. False if nothing is left to try.
  bool escalate(Objects misread);
  // The statements that the last call blamed.
  [[nodiscard]] Objects culprits() const { return culprits_; }

 private:
  Object& statement_of(Object* object) const;
  bool raise(Object& statement, Reprint most);
  void mend(Object& culprit);

  Object& root_;
  const Purpose purpose_;
  Reprints reprints_;
  std::vector<Object*> culprits_;
  // By the last call.
  std::unordered_set<const Object*> raised_;
  int drafts_ = 0;
};

}  // namespace rubynode::internal::code
