// The two commands that print a program as plain Ruby: `unparse` and `lower`.

#include "rubynode/unparse.hpp"

#include <utility>

#include "api/access.hpp"
#include "cli/command.hpp"
#include "cli/io/job.hpp"

namespace rubynode::cli {
namespace {

class PrintRuby final : public Command {
 public:
  using Print = std::string (*)(const Tree&);

  PrintRuby(Print print, std::string summary, std::vector<std::string> examples)
      : print_(print), summary_(std::move(summary)), examples_(std::move(examples)) {}

  void declare(Arguments& arguments) override {
    arguments.describe(summary_, examples_);
    inputs_.declare(arguments);
  }

  Status run() override {
    const auto print_program = [this](Job& job) {
      const auto document = job.parse();
      if (!document) return;
      std::string text = print_(internal::Access::tree(document));
      // Each -e is a whole line, though it was given without its end.
      const bool is_code = !inputs_.code.empty() && job.name() == "-e";
      if (is_code && !text.empty() && !text.ends_with('\n')) text += '\n';
      job.print(text);
    };
    return run_jobs(inputs_, print_program).status();
  }

 private:
  Print print_;
  std::string summary_;
  std::vector<std::string> examples_;
  Inputs inputs_;
};

}  // namespace

std::unique_ptr<Command> make_unparse_command() {
  return std::make_unique<PrintRuby>(
      PrintRuby(unparse, "Print a program again from its tree",
                {"rubynode unparse app.rb", "rubynode unparse -e 'if a then i++ end'"}));
}

std::unique_ptr<Command> make_lower_command() {
  return std::make_unique<PrintRuby>(
      PrintRuby(lower, "Turn a program into plain Ruby, changing nothing else",
                {"rubynode lower count.rb > plain.rb", "rubynode lower -e 'a[k]++'"}));
}

}  // namespace rubynode::cli
