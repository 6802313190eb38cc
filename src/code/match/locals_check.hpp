#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "code/match/meaning.hpp"

namespace rubynode::internal::code {

// Whether each name in a rewritten program stands for the local that it stood for.
class LocalsCheck {
 public:
  LocalsCheck(const Meaning& meaning, const Scoping& after);

  std::vector<Objection> objections();

 private:
  // Which local a name was meant to be: one that the program had, or one that a replacement brings in.
  struct Intent {
    enum class Kind : std::uint8_t { original, brought_in };

    Kind kind;
    // An index of the original locals, or the tag or number of what brought it in.
    std::size_t number;

    friend bool operator==(Intent, Intent) = default;
  };

  using Uses = std::span<const NameUse* const>;

  // The use that this one was; null if it is new.
  [[nodiscard]] const NameUse* original_of(const NameUse& use) const;
  // The first that is not new; null if all are.
  [[nodiscard]] const NameUse* first_carried(Uses uses) const;
  [[nodiscard]] Intent intent_of(const NameUse& use) const;
  [[nodiscard]] Range place_of(const NameUse& use) const { return meaning_.place_of(*use.object); }
  void object(const NameUse& use, std::string_view complaint, std::vector<Range> places = {});

  void check_use(const NameUse& use);
  void check_merge(Uses uses);
  void check_move(const Local& local, Uses uses);
  void check_beginning(const Local& local, Uses uses);
  void check_lost_assignments();
  void find_hidden_readers();

  const Meaning& meaning_;
  const Scoping& before_;
  const Scoping& after_;
  // For each local of the rewritten program.
  std::vector<std::vector<const NameUse*>> uses_;
  // For each local of the original.
  struct History {
    // An index of the original uses.
    std::size_t first_use = 0;
    Range declaration = {0, 0};
    bool has_several_numbers = false;
    // Of the rewritten program:
    std::size_t successors = 0;
    bool is_read = false;
    // Code that no replacement has written uses it.
    bool is_carried = false;
  };
  std::vector<History> histories_;
  // The tags of the scopes whose locals are open to `binding` or `eval`.
  std::unordered_set<std::uint32_t> exposed_;
  // Those of the methods whose parameters a bare `super` reads.
  std::unordered_set<std::uint32_t> passing_parameters_;
  // For each use in the original, whether it is still there.
  std::vector<bool> is_kept_;
  std::vector<Objection> found_;
};

}  // namespace rubynode::internal::code
