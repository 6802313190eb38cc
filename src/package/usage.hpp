#pragma once

#include <string>
#include <vector>

// What the commands declare, as data for the man page and the completions.
namespace rubynode::package {

struct Option {
  // With their dashes.
  std::vector<std::string> names;
  // Stands for the value; empty for a flag.
  std::string placeholder;
  std::string help;
  // The only values allowed, if there is such a list.
  std::vector<std::string> choices = {};
  bool repeats = false;

  [[nodiscard]] bool takes_path() const;
};

struct Usage {
  std::string name;
  std::string summary;
  std::vector<std::string> examples = {};
  std::vector<Option> options = {};
  // They have placeholders and no names.
  std::vector<Option> operands = {};
};

struct Program {
  Usage top;
  std::vector<Usage> commands;
};

Program describe_program();

std::string man_page(const Program& program);
std::string bash_completion(const Program& program);
std::string zsh_completion(const Program& program);
std::string fish_completion(const Program& program);

}  // namespace rubynode::package
