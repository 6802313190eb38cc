#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>

#include "cli/arguments.hpp"

namespace rubynode::cli {

// The exit status of the process. Of several, the highest counts.
enum class Status : std::uint8_t { success = 0, syntax_error = 1, failure = 2 };

// A usage or I/O error. Its message goes to standard error, and the status is `failure`.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Command {
 public:
  virtual ~Command() = default;

  // Describes the command, and binds its arguments to its members.
  virtual void declare(Arguments& arguments) = 0;
  virtual Status run() = 0;
};

#define COMMAND(name) std::unique_ptr<Command> make_##name##_command();
#include "cli/commands.def"
#undef COMMAND

}  // namespace rubynode::cli
