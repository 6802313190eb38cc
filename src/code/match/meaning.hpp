#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "code/match/binding.hpp"
#include "code/match/nesting.hpp"
#include "code/model/scoping.hpp"

namespace rubynode::internal::code {

// Something that would not mean what it meant.
struct Objection {
  std::string reason;
  // In the original text. The match that is to blame overlaps one of these, if there are any.
  std::vector<Range> places;
};

// What the parts of a program meant before it was rewritten: the local that each name stood for, where each
// jump led, and which literals were conditions. An object is known again by its `tag`, which copies keep.
class Meaning {
 public:
  // Reads and tags a whole tree.
  explicit Meaning(Object& program);

  // Call this before the match is replaced. The locals that its pattern names are those that its replacement
  // means by the same names.
  void begin_replacement(const Match& match);
  // Two blocks of a match have one placeholder for a parameter, so the replacement may make one local of
  // them, unless the first is assigned to.
  void unite(const Object& parameter, const Object& twin);
  // The object is what the latest replacement says, and not code that was carried over.
  void credit_to_replacement(Object& object);

  // The original text of the object, or of the match whose replacement it belongs to.
  [[nodiscard]] Range place_of(const Object& object) const;

  // Compares the edited program with what it was.
  [[nodiscard]] std::vector<Objection> objections() const;

 private:
  friend class LocalsCheck;

  // What a jump reaches, by its tag.
  struct Target {
    std::uint32_t frame = 0;
    // It is a lambda, which matters to `break`.
    bool is_lambda = false;

    friend bool operator==(Target, Target) = default;
  };

  // Those of each kind of jump, at one place.
  struct Targets {
    [[nodiscard]] Targets inside(Object& holder, int slot) const;

    Target loop, returns, method, rescue, bare_super;
  };

  // What is known about the objects with one tag.
  struct Fact {
    Range range;
    // An index of `replacements_`; nothing for the program's own code.
    std::optional<std::uint32_t> replacement = {};
    // Its part of `before_.uses()`.
    std::uint32_t first_use = 0;
    std::uint32_t use_count = 0;
    Target target = {};
    bool is_condition = false;
    // A pattern has named it, so its removal is the user's wish.
    bool is_named = false;
  };

  // What is known about one of `before_.locals()`.
  struct LocalFact {
    std::uint32_t scope_tag;
    // The local that it may become, which is mostly itself.
    std::size_t twin;
    // More than a parameter sets it.
    bool is_reassigned = false;
  };

  struct Replacement {
    Range range;
    // Indexes of `before_.locals()`.
    std::vector<std::size_t> named_locals;
  };

  template <typename Visit>
  static void each_jump(Object& program, Visit visit);

  [[nodiscard]] const Fact& fact_of(const Object& object) const { return facts_[object.tag]; }
  [[nodiscard]] const Fact& fact_of_use(std::size_t index) const { return facts_[use_tags_[index]]; }
  [[nodiscard]] bool is_carried(const Object& object) const {
    return object.tag != 0 && !fact_of(object).replacement;
  }
  [[nodiscard]] std::span<const NameUse> uses_of(const Fact& fact) const {
    return before_.uses().subspan(fact.first_use, fact.use_count);
  }
  // "`text` on line N"
  [[nodiscard]] std::string mention(std::string_view text, Range range) const;
  [[nodiscard]] std::vector<Objection> check_locals(const Scoping& after) const;
  void check_jumps(std::vector<Objection>& found) const;
  void check_nesting(std::vector<Objection>& found) const;
  void check_conditions(const Scoping& after, std::vector<Objection>& found) const;

  Object& program_;
  Scoping before_;
  std::optional<Nesting> nesting_;
  // Tag 0 is that of the objects that an edit makes in passing, such as the parentheses around statements.
  std::vector<Fact> facts_ = {{}};
  // The tags that the objects of `before_.uses()` had. An object that is edited in place gets another.
  std::vector<std::uint32_t> use_tags_;
  std::vector<LocalFact> locals_;
  std::vector<Replacement> replacements_;
};

// It passes the method's parameters on.
inline bool is_bare_super(const Object& object) {
  return object.kind == Kind::Super && object.flag(field::Super::is_implicit);
}

// A loop, a block, a method or a class: what jumps reach, and locals belong to. Also `END`, which is a block
// without locals, and a `rescue`, for `retry`.
bool is_frame(const Object& object);

}  // namespace rubynode::internal::code
