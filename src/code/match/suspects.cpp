#include "code/match/suspects.hpp"

#include <algorithm>
#include <utility>

namespace rubynode::internal::code {
namespace {

// These bound the time. After so many failed attempts an objection skips all of its suspects, and then all
// that is undecided.
constexpr int kFailuresWithHalving = 40;
constexpr int kFailuresWithPlaces = 50;

}  // namespace

Suspects::Suspects(std::span<const Range> extents) : matches_(extents.size()) {
  for (const Range range : extents) extents_.push_back({range, extents_.size(), 0});
  std::ranges::stable_sort(extents_, {}, [](const Extent& extent) { return extent.range.begin; });
  for (std::size_t index = 0; index < extents_.size(); ++index) {
    std::size_t count = index;
    while (count > 0 && extents_[count - 1].range.end <= extents_[index].range.end)
      count = extents_[count - 1].up_to_longer;
    extents_[index].up_to_longer = count;
  }
}

void Suspects::skip(std::size_t match, std::string reason) {
  matches_[match].state = State::skipped;
  matches_[match].reason = std::move(reason);
}

// False on meeting a match that another objection has fallen on, which may explain this one too.
bool Suspects::add_around(Range place, std::vector<std::size_t>& found) {
  const auto after = std::ranges::partition_point(
      extents_, [place](const Extent& one) { return one.range.begin < place.end; });
  for (auto count = static_cast<std::size_t>(after - extents_.begin()); count > 0;) {
    const Extent& extent = extents_[count - 1];
    const bool overlaps = extent.range.end > place.begin;
    count = overlaps ? count - 1 : extent.up_to_longer;
    if (overlaps && matches_[extent.match].blamed_in == failures_) return false;
    if (overlaps && matches_[extent.match].state == State::undecided) found.push_back(extent.match);
  }
  return true;
}

void Suspects::blame(std::span<const Objection> objections) {
  bool any_blamed = false;
  ++failures_;
  for (const Objection& objection : failures_ <= kFailuresWithPlaces ? objections : objections.first(0)) {
    std::vector<std::size_t> suspects;
    const auto add = [&](Range place) { return add_around(place, suspects); };
    if (!std::ranges::all_of(objection.places, add) || suspects.empty()) continue;
    narrow(std::move(suspects), objection.reason);
    any_blamed = true;
  }
  if (any_blamed) return;
  // Matches that were right only together with one that has since been skipped are suspects again.
  const State state = std::ranges::count(matches_, State::undecided, &Suspect::state) > 0 ? State::undecided
                                                                                          : State::accepted;
  std::vector<std::size_t> all;
  for (std::size_t match = 0; match < matches_.size(); ++match) {
    if (matches_[match].state != state) continue;
    matches_[match].state = State::undecided;
    all.push_back(match);
  }
  narrow(std::move(all), objections.front().reason);
}

void Suspects::narrow(std::vector<std::size_t> suspects, const std::string& reason) {
  std::ranges::sort(suspects);
  suspects.erase(std::unique(suspects.begin(), suspects.end()), suspects.end());
  for (std::size_t index = 0; index < suspects.size(); ++index) {
    matches_[suspects[index]].blamed_in = failures_;
    if (suspects.size() == 1) {
      skip(suspects[index], reason);
    } else if (failures_ > kFailuresWithHalving) {
      skip(suspects[index], "it is one of too many matches that affect each other, where " + reason);
    } else if (index < suspects.size() / 2) {
      matches_[suspects[index]].state = State::waiting;
    }
  }
}

bool Suspects::accept() {
  bool is_done = true;
  for (Suspect& match : matches_) {
    if (match.state == State::undecided) match.state = State::accepted;
    if (match.state != State::waiting) continue;
    match.state = State::undecided;
    is_done = false;
  }
  return is_done;
}

}  // namespace rubynode::internal::code
