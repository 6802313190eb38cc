#include "cli/dispatch.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <exception>
#include <map>

#include "base/experiments.hpp"
#include "base/ruby_versions.hpp"
#include "cli/format/errors.hpp"
#include "cli/io/streams.hpp"
#include "cli/program.hpp"
#include "rubynode/version.hpp"

namespace rubynode::cli {
namespace {

std::string footer(const std::vector<std::string>& examples) {
  std::string text = "Examples:\n";
  for (const std::string& example : examples) text += "  " + example + '\n';
  return text.append("\nExit status: ").append(kExitStatuses);
}

std::string version_text() {
  const std::string text = "rubynode " + std::string(version());
  const char* const experiments = internal::experiment_names();
  return experiments ? text + " with " + experiments : text;
}

class Help final : public CLI::Formatter {
 public:
  Help() {
    label("SUBCOMMAND", "COMMAND");
    label("Positionals", "Operands");
  }

  std::string make_option_usage(const CLI::Option* operands) const override {
    if (operands->get_expected_max() == 1) return operands->get_name();
    return '[' + operands->get_name() + " ...]";
  }
};

class Subcommand final : public Arguments {
 public:
  // Its first example goes to `overview`, for the help of the whole program.
  Subcommand(CLI::App& app, std::vector<std::string>& overview, const std::vector<std::string>& unparsed)
      : app_(app), overview_(overview), unparsed_(unparsed) {}

  void describe(const std::string& summary, const std::vector<std::string>& examples) override {
    app_.description(summary)->footer(footer(examples));
    overview_.push_back(examples.at(0));
  }

  void flag(const std::string& names, const std::string& help, bool& given) override {
    app_.add_flag(names, given, help);
  }

  void text(const Option& option, std::optional<std::string>& value) override {
    add(option, [&value](const std::string& given) { value = given; });
  }

  void choice(const Option& option, const std::vector<std::string>& choices, std::string& value) override {
    add(option, [&value](const std::string& given) {
      value = given;
    })->check(CLI::IsMember(choices).description(""));
  }

  void number(const Option& option, unsigned least, unsigned most, unsigned& value) override {
    app_.add_option(option.names, value, option.help)
        ->option_text(option.placeholder)
        ->check(CLI::Range(least, most));
  }

  void version(const Option& option, std::optional<RubyVersion>& value) override {
    add(option, [&value, name = option.names](const std::string& given) {
      value = ruby_version(given);
      if (!value) throw CLI::ValidationError(name, "'" + given + "' is not " + internal::known_versions());
    });
  }

  void repeated(const Option& option, std::vector<std::string>& values) override { add_list(option, values); }

  void comma_separated(const Option& option, std::vector<std::string>& values) override {
    add_list(option, values)->delimiter(',');
  }

  void operand(const std::string& name, const std::string& help, std::optional<std::string>& value) override {
    text({name, " ", help}, value);
  }

  void operands(const std::string& name, const std::string& help, std::vector<std::string>& values) override {
    // An option that takes "extra" arguments would read the path `[id]` as a list, so this one expects more
    // than it can ever get, and takes what comes.
    constexpr int kEndless = 1 << 28;
    add_list({name, "...", help}, values)->expected(kEndless, kEndless)->take_all();
  }

  void other_words(const std::string& name, const std::string& help,
                   std::vector<std::string>& words) override {
    app_.footer(name + "...: " + help + "\n\n" + app_.get_footer());
    app_.prefix_command()->allow_extras()->callback([&app = app_, &unparsed = unparsed_, &words] {
      words = app.remaining();
      // A `--` before all of them only ends our own options.
      const bool skips_dashes = words.empty() && !unparsed.empty();
      words.insert(words.end(), unparsed.begin() + (skips_dashes ? 1 : 0), unparsed.end());
    });
  }

  void end_options_at_first_operand() override { app_.positionals_at_end(); }

 private:
  CLI::Option* add(const Option& option, const std::function<void(const std::string&)>& store) {
    return app_.add_option_function(option.names, store, option.help)->option_text(option.placeholder);
  }

  CLI::Option* add_list(const Option& option, std::vector<std::string>& values) {
    return app_.add_option(option.names, values, option.help)
        ->option_text(option.placeholder)
        ->allow_extra_args(false);
  }

  CLI::App& app_;
  std::vector<std::string>& overview_;
  const std::vector<std::string>& unparsed_;
};

Status run_command(int argc, char** argv) {
  CLI::App app(std::string(kSummary) + '.', "rubynode");
  app.set_help_flag("-h,--help", std::string(kHelpHelp));
  app.set_version_flag("--version", version_text(), std::string(kVersionHelp));
  app.require_subcommand(0, 1)->group("Commands");
  app.formatter(std::make_shared<Help>());
  std::vector<std::string> overview;
  std::vector<std::string> unparsed;
  // Declaring every command takes longer than checking a small file.
  const std::string_view first = argc > 1 ? argv[1] : "";
  const bool named = std::ranges::count(kCommands, first, &NamedCommand::name) > 0;
  std::map<std::string, std::unique_ptr<Command>> commands;
  for (const auto& [name, make] : kCommands) {
    if (named && name != first) continue;
    Subcommand arguments(*app.add_subcommand(name), overview, unparsed);
    (commands[name] = make())->declare(arguments);
  }
  app.footer(footer(overview));
  // After `--`, CLI11 would look for our operands, though the words are another program's.
  if (named && app.get_subcommand(std::string(first))->get_prefix_command()) {
    char** const dashes = std::find(argv, argv + argc, std::string_view("--"));
    unparsed.assign(dashes, argv + argc);
    argc = static_cast<int>(dashes - argv);
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream answer;
    app.exit(request, answer);
    print(answer.str());
    return Status::success;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    print_error(failure_text(error) + "Try 'rubynode " +
                (chosen.empty() ? "" : chosen.front()->get_name() + ' ') + "--help'.\n");
    return Status::failure;
  }

  const auto chosen = app.get_subcommands();
  if (chosen.empty()) {
    print_error(app.help());
    return Status::failure;
  }
  return commands.at(chosen.front()->get_name())->run();
}

}  // namespace

int dispatch(int argc, char** argv) {
  try {
    return static_cast<int>(run_command(argc, argv));
  } catch (const std::exception& error) {
    print_error(failure_text(error));
    return static_cast<int>(Status::failure);
  }
}

}  // namespace rubynode::cli
