#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "code/match/meaning.hpp"

namespace rubynode::internal::code {

// Finds the matches that must be skipped. Checking the program once for each match would take quadratic time,
// so all are tried together, and an objection falls on the matches around its places. If there is one, it is
// skipped. If there are several, half of them wait for a later attempt.
class Suspects {
 public:
  // The text of each match, by its number.
  explicit Suspects(std::span<const Range> extents);

  // Whether the next attempt replaces it.
  [[nodiscard]] bool is_tried(std::size_t match) const {
    return matches_[match].state == State::undecided || matches_[match].state == State::accepted;
  }
  // Empty unless it is skipped.
  [[nodiscard]] const std::string& reason(std::size_t match) const { return matches_[match].reason; }

  void skip(std::size_t match, std::string reason);
  // After an attempt that failed.
  void blame(std::span<const Objection> objections);
  // After an attempt that passed. True if no match is left to try.
  bool accept();

 private:
  enum class State : std::uint8_t { undecided, waiting, accepted, skipped };

  struct Suspect {
    State state = State::undecided;
    std::string reason = {};
    // The last attempt after which an objection fell on it.
    int blamed_in = 0;
  };

  struct Extent {
    Range range;
    std::size_t match;
    // How many extents lie before and at the nearest earlier one that ends later.
    std::size_t up_to_longer;
  };

  bool add_around(Range place, std::vector<std::size_t>& found);
  void narrow(std::vector<std::size_t> suspects, const std::string& reason);

  std::vector<Suspect> matches_;
  // By their beginnings.
  std::vector<Extent> extents_;
  int failures_ = 0;
};

}  // namespace rubynode::internal::code
