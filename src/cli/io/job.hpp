#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "cli/io/inputs.hpp"
#include "parse/parse_document.hpp"

namespace rubynode::cli {

// The work on one program. What it prints appears in the order of the inputs.
class Job {
 public:
  virtual ~Job() = default;

  // The path, "-e" or "-".
  [[nodiscard]] virtual const std::string& name() const = 0;
  // The name for standard output: on a terminal, with its control characters escaped.
  [[nodiscard]] std::string shown_name() const;
  // The program's place among the inputs.
  [[nodiscard]] virtual std::size_t number() const = 0;

  // The program's bytes. Call one of these four, once.
  virtual std::string read() = 0;
  // Reads and parses the program, and counts its syntax errors.
  virtual std::shared_ptr<internal::Document> parse_quietly(std::vector<internal::ScannedToken>* tokens) = 0;
  // The same, and reports the errors.
  virtual std::shared_ptr<internal::Document> parse_with_errors(
      std::vector<internal::ScannedToken>* tokens) = 0;
  // The same, but null if there are errors.
  std::shared_ptr<internal::Document> parse() {
    auto document = parse_with_errors(nullptr);
    return document->diagnostics.empty() ? document : nullptr;
  }

  virtual void print(std::string_view text) = 0;
  // To standard error, after what the job prints. It does not change the exit status.
  virtual void print_error(std::string_view text) = 0;
};

struct Tally {
  std::size_t parsed = 0;
  std::size_t with_errors = 0;
  std::size_t errors = 0;
  // Paths that could not be read or worked on.
  std::size_t failed = 0;
  // How many programs were read in each dialect that a project chose, by its name.
  std::map<std::string, std::size_t> dialects;

  [[nodiscard]] Status status() const {
    if (failed > 0) return Status::failure;
    return errors > 0 ? Status::syntax_error : Status::success;
  }
};

// Sets up signals, streams and memory. `run_jobs` does so, and so must whoever uses a FileFinder before it.
void prepare_process(const Inputs& inputs);

// Calls `work` for every program, on several threads if there are several. An exception from it is reported,
// and the rest goes on.
Tally run_jobs(const Inputs& inputs, const std::function<void(Job&)>& work);

}  // namespace rubynode::cli
