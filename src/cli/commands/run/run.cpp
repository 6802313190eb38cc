// The commands that start programs in this binary's language: `run`, `exec` and `irb`.

#include <filesystem>

#include "base/ruby_versions.hpp"
#include "cli/command.hpp"
#include "cli/commands/run/ruby_environment.hpp"
#include "cli/commands/run/ruby_version.hpp"
#include "cli/format/errors.hpp"
#include "cli/io/read_file.hpp"
#include "cli/io/streams.hpp"
#include "load/lowering.hpp"

namespace rubynode::cli {
namespace {

// The Ruby that a command starts.
class ChosenRuby {
 public:
  void declare(Arguments& arguments) {
    arguments.text({"--ruby", "PATH", "The Ruby to run it on (default: ruby in PATH)"}, path_);
  }

  [[noreturn]] void start(std::vector<std::string> words) const {
    const std::string ruby = path_.value_or("ruby");
    words.insert(words.begin(), ruby);
    const bool searched = ruby.find('/') == std::string::npos;
    become(std::move(words), "Ruby not found: there is no " + ruby + (searched ? " in PATH" : "") +
                                 ". Install Ruby, or name one with --ruby PATH.");
  }

  [[nodiscard]] RubyVersion version() const { return version_of_ruby(path_.value_or("ruby")); }

 private:
  std::optional<std::string> path_;
};

class Run final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Run a program that may use ++ and --",
                       {"rubynode run count.rb", "rubynode run -e 'i = 0; p i++ while i < 3'",
                        "rubynode run --ruby /opt/ruby/bin/ruby -I lib app.rb --port 8080"});
    arguments.repeated({"-e", "CODE", "A line of the program; then every operand is an argument"}, code_);
    arguments.repeated({"-I", "PATH", "Add a folder to $LOAD_PATH"}, folders_);
    arguments.repeated({"-r", "LIBRARY", "Require this before the program starts"}, libraries_);
    ruby_.declare(arguments);
    arguments.operands("FILE", "The program, or - for standard input, and then its arguments", operands_);
    arguments.end_options_at_first_operand();
  }

  Status run() override {
    if (code_.empty() && operands_.empty()) throw Failure("no program: give a file, -e CODE or -");
    const std::string name = code_.empty() ? operands_.front() : "-e";
    std::string source = code_.empty() ? read_file(name) : "";
    for (const std::string& line : code_) source.append(line).push_back('\n');

    load::Lowering lowering = lower_for_ruby(source, name);
    if (!lowering.is_valid()) {
      print_error(syntax_errors_text(lowering));
      return Status::syntax_error;
    }

    const RubyEnvironment environment;
    std::vector<std::string> words = {"-r", environment.file("start.rb")};
    for (const std::string& folder : folders_) words.insert(words.end(), {"-I", folder});
    for (const std::string& library : libraries_) words.insert(words.end(), {"-r", library});
    if (!code_.empty()) {
      if (lowering.text.ends_with('\n')) lowering.text.pop_back();
      words.insert(words.end(), {"-e", lowering.text});
      RubyEnvironment::vouch_for_script(name);
    } else if (lowering.verdict == load::Lowering::Verdict::lowered || !can_be_read_again(name)) {
      environment.hand_over_script(name, lowering.text);
    } else {
      RubyEnvironment::vouch_for_script(name);
    }
    words.emplace_back("--");
    words.insert(words.end(), operands_.begin(), operands_.end());
    ruby_.start(std::move(words));
  }

 private:
  // Asking Ruby for its version takes a process, and most programs read the same in all versions.
  [[nodiscard]] load::Lowering lower_for_ruby(const std::string& source, const std::string& name) const {
    const auto lower_for = [&](RubyVersion target) {
      return load::lower_script(source, {.file = name, .target = target}, false);
    };
    load::Lowering oldest = lower_for(internal::kRubyVersions.front());
    const load::Lowering newest = lower_for(internal::kRubyVersions.back());
    if (oldest.is_valid() && newest.is_valid() && oldest.text == newest.text) return oldest;
    return lower_for(ruby_.version());
  }

  static bool can_be_read_again(const std::string& name) {
    return name != "-" && std::filesystem::is_regular_file(name);
  }

  std::vector<std::string> code_;
  std::vector<std::string> folders_;
  std::vector<std::string> libraries_;
  ChosenRuby ruby_;
  std::vector<std::string> operands_;
};

class Exec final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Run a command so that every Ruby that it starts reads ++ and --",
                       {"rubynode exec rake test", "rubynode exec bundle exec rspec"});
    arguments.operands("COMMAND", "Any program, and then its arguments", command_);
    arguments.end_options_at_first_operand();
  }

  Status run() override {
    if (command_.empty()) throw Failure("no command: give one, such as `rake test`");
    const RubyEnvironment environment;
    become(command_, command_.front() + ": command not found");
  }

 private:
  std::vector<std::string> command_;
};

class Irb final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Start your own irb, with ++ and --",
                       {"rubynode irb", "rubynode irb --simple-prompt -I lib -r shop"});
    ruby_.declare(arguments);
    arguments.other_words("ARGUMENT", "Options and operands for irb", for_irb_);
  }

  Status run() override {
    const RubyEnvironment environment;
    RubyEnvironment::vouch_for_script("-e");
    for_irb_.insert(for_irb_.begin(), {"-r", environment.file("start.rb"), "-r", "irb", "-e",
                                       "$0 = 'irb'; IRB.start('irb')", "--"});
    ruby_.start(for_irb_);
  }

 private:
  ChosenRuby ruby_;
  std::vector<std::string> for_irb_;
};

}  // namespace

std::unique_ptr<Command> make_run_command() { return std::make_unique<Run>(); }
std::unique_ptr<Command> make_exec_command() { return std::make_unique<Exec>(); }
std::unique_ptr<Command> make_irb_command() { return std::make_unique<Irb>(); }

}  // namespace rubynode::cli
