#pragma once

#include <array>
#include <string_view>

#include "cli/command.hpp"

// The program as a whole, for its help and its man page.
namespace rubynode::cli {

constexpr std::string_view kSummary = "Ruby's syntax, plus i++ and i--, as NODE trees";
constexpr std::string_view kExitStatuses = "0 for success, 1 for syntax errors, 2 for usage and I/O errors.";
constexpr std::string_view kHelpHelp = "Print this help message and exit";
constexpr std::string_view kVersionHelp = "Print the version and exit";

struct NamedCommand {
  const char* name;
  std::unique_ptr<Command> (*make)();
};

constexpr std::array kCommands = {
#define COMMAND(name) NamedCommand{#name, make_##name##_command},
#include "cli/commands.def"
#undef COMMAND
};

}  // namespace rubynode::cli
