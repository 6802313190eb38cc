#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>

#include "cli/commands/compare/change.hpp"
#include "dump/formats.hpp"

namespace rubynode::cli {

// What `compare` prints; docs/command.md has both forms.
class Comparison {
 public:
  // `number` is the program's place among the inputs.
  void add(std::size_t number, Change change);
  void set_failed(std::size_t count) { failed_ = count; }

  [[nodiscard]] bool differs() const { return !changes_.empty(); }
  // Shows at most `limit` pieces for each kind of change.
  [[nodiscard]] std::string text(std::size_t limit) const;
  void write_json(const internal::Drain& drain) const;

 private:
  [[nodiscard]] std::size_t count(Change::Kind kind) const {
    return counts_.at(static_cast<std::size_t>(kind));
  }
  [[nodiscard]] std::size_t unchanged() const;
  [[nodiscard]] std::size_t files() const { return unchanged() + changes_.size(); }

  std::array<std::size_t, 5> counts_ = {};
  std::size_t failed_ = 0;
  std::map<std::size_t, Change> changes_;
};

}  // namespace rubynode::cli
