#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.hpp"

namespace rubynode::cli {

// What a command does with its files.
enum class Purpose : std::uint8_t {
  read,
  // These two get each file once, and none through a link that leads away from the inputs. One that writes
  // also goes on when nobody reads its output.
  diff,
  write,
  // Gets files of any name, the folders, and the links.
  copy,
};

// The arguments that say which programs to read, and how.
struct Inputs {
  std::vector<std::string> paths;
  // The lines of the program that `-e` gives.
  std::vector<std::string> code;
  std::optional<std::string> files_from;
  std::vector<std::string> excludes;
  std::vector<std::string> locals;
  bool strict = false;
  // Unset unless `--target` is given.
  std::optional<RubyVersion> target;
  // For the command to set: see ParseOptions::warnings.
  bool warnings = false;
  bool no_ignore = false;
  // 0 stands for one a core.
  unsigned jobs = 0;
  Purpose purpose = Purpose::read;
  // Whether the command will ask for the tokens of that source, so that its parse should record them.
  std::function<bool(std::string_view source)> needs_tokens;

  void declare(Arguments& arguments);
  // Only the options that make sense for a single program.
  void declare_program(Arguments& arguments);
  // Throws Failure if they name no program, or contradict each other.
  void validate() const;
  // Whether they can name more than one program.
  [[nodiscard]] bool several() const;
  // How they say that the program of that name is to be read.
  [[nodiscard]] ParseOptions parse_options(const std::string& name) const;
};

}  // namespace rubynode::cli
