#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "code/match/meaning.hpp"
#include "code/match/pattern.hpp"
#include "code/match/surroundings.hpp"

namespace rubynode::internal::code {

// What takes the place of a pattern's matches. Any number of threads may use one.
class Replacement {
 public:
  // Throws std::invalid_argument if its placeholders do not suit those of the pattern.
  Replacement(const Pattern& pattern, const TemplateSource& source);

  [[nodiscard]] const Pattern& pattern() const { return pattern_; }
  [[nodiscard]] const Template& code() const { return code_; }

  // Why it cannot stand in the place of that match, and what would help; nothing if it can.
  [[nodiscard]] std::optional<std::string> refusal(const Match& match) const;
  // Edits the tree. Throws std::invalid_argument, and leaves the match half edited, if some matched code
  // cannot stand where the replacement puts it.
  void apply(const Match& match, Meaning& meaning) const;

 private:
  friend class Substitution;

  // The pattern's first of that name.
  [[nodiscard]] const Placeholder* source_of(const Placeholder& placeholder) const;
  void check(const Placeholder& placeholder) const;
  void find_block_receivers();
  void pair_frames(Object& source, Object& destination);
  void compare_surroundings(const Placeholder& placeholder);
  void pair_call(Object& call);
  void pair_key(Object& pair);
  // The block of the matched call, if the pattern has none there.
  [[nodiscard]] Object* unmentioned_block(const Match& match) const;
  // Whether `a&.b` has matched `$A&?.b`, and the replacement uses `$A` in another way than as a receiver.
  [[nodiscard]] bool drops_nil_check(const Match& match) const;
  [[nodiscard]] const Object* predecessor_of(const Object& part) const;

  const Pattern& pattern_;
  Template code_;
  // With the names of their placeholders.
  std::vector<std::pair<std::string_view, ChangeOfSurroundings>> changes_;
  // The calls that receive the `*$REST` with which the pattern's arguments end.
  std::vector<Object*> block_receivers_;
  // The part of the pattern whose place one of the replacement takes. A loop or block has its jumps and
  // locals, a call has its dot, and a pair has its position.
  std::unordered_map<const Object*, const Object*> predecessors_;
};

}  // namespace rubynode::internal::code
