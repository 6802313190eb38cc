#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <span>
#include <string>

#include "cli/commands/lint/inspection.hpp"

// The findings of one program in each format; docs/commands/lint.md describes them.
namespace rubynode::cli::lint {

std::string findings_as_text(const internal::Source& source, std::span<const Finding> findings);
std::string findings_as_json(const internal::Source& source, std::span<const Finding> findings);
std::string findings_for_github(const internal::Source& source, std::span<const Finding> findings);

// SARIF is one document for the whole run. Any number of threads may add to it.
class SarifLog {
 public:
  // `number` is the program's place among the inputs.
  void add(std::size_t number, const internal::Source& source, std::span<const Finding> findings);
  void print(std::span<const Rule* const> rules, bool is_complete) const;

 private:
  std::mutex mutex_;
  // A line of JSON for each result.
  std::map<std::size_t, std::vector<std::string>> results_;
};

}  // namespace rubynode::cli::lint
