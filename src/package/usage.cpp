#include "package/usage.hpp"

#include <sstream>

#include "base/ruby_versions.hpp"
#include "cli/program.hpp"

namespace rubynode::package {
namespace {

Option help_option() { return {{"-h", "--help"}, "", std::string(cli::kHelpHelp)}; }

class Recorder final : public cli::Arguments {
 public:
  explicit Recorder(Usage& usage) : usage_(usage) {}

  void describe(const std::string& summary, const std::vector<std::string>& examples) override {
    usage_.summary = summary;
    usage_.examples = examples;
  }

  void flag(const std::string& names, const std::string& help, bool& /*given*/) override {
    add({names, "", help});
  }

  void text(const Option& option, std::optional<std::string>& /*value*/) override { add(option); }

  void choice(const Option& option, const std::vector<std::string>& choices,
              std::string& /*value*/) override {
    add(option).choices = choices;
  }

  void number(const Option& option, unsigned /*least*/, unsigned /*most*/, unsigned& /*value*/) override {
    add(option);
  }

  void version(const Option& option, std::optional<RubyVersion>& /*value*/) override {
    std::vector<std::string>& choices = add(option).choices;
    for (const RubyVersion each : internal::kRubyVersions) choices.push_back(to_string(each));
  }

  void repeated(const Option& option, std::vector<std::string>& /*values*/) override {
    add(option).repeats = true;
  }

  void comma_separated(const Option& option, std::vector<std::string>& values) override {
    repeated(option, values);
  }

  void operand(const std::string& name, const std::string& help,
               std::optional<std::string>& /*value*/) override {
    usage_.operands.push_back({.names = {}, .placeholder = name, .help = help});
  }

  void operands(const std::string& name, const std::string& help,
                std::vector<std::string>& /*values*/) override {
    usage_.operands.push_back({.names = {}, .placeholder = name, .help = help, .repeats = true});
  }

  void end_options_at_first_operand() override {}

 private:
  package::Option& add(const Option& option) {
    usage_.options.push_back({{}, option.placeholder, option.help});
    std::istringstream names(option.names);
    for (std::string name; std::getline(names, name, ',');) usage_.options.back().names.push_back(name);
    return usage_.options.back();
  }

  Usage& usage_;
};

}  // namespace

bool Option::takes_path() const {
  for (const char* const word : {"FILE", "FOLDER", "GLOB", "LIST", "PATH"}) {
    if (placeholder == word) return true;
  }
  return false;
}

Program describe_program() {
  Program program = {{"rubynode", std::string(cli::kSummary)}, {}};
  program.top.options = {help_option(), {{"--version"}, "", std::string(cli::kVersionHelp)}};
  for (const auto& [name, make] : cli::kCommands) {
    program.commands.push_back({name, ""});
    Recorder recorder(program.commands.back());
    make()->declare(recorder);
    program.commands.back().options.push_back(help_option());
  }
  return program;
}

}  // namespace rubynode::package
