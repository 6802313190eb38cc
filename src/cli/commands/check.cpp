#include "cli/command.hpp"
#include "cli/format/error_report.hpp"
#include "cli/format/text.hpp"
#include "cli/io/job.hpp"
#include "cli/io/streams.hpp"

namespace rubynode::cli {
namespace {

// " (plain Ruby 3.3)", or " (2 as Ruby++ 4.0, 1 as plain Ruby 3.3)"
std::string dialects_text(const Tally& tally) {
  std::string text;
  for (const auto& [name, count] : tally.dialects)
    text +=
        (text.empty() ? " (" : ", ") + (count == tally.parsed ? "" : std::to_string(count) + " as ") + name;
  return text.empty() ? text : text + ')';
}

std::string closing_count(const Tally& tally) {
  std::string text = counted(tally.parsed, "file") + " checked, ";
  text += tally.errors == 0 ? "no errors"
                            : counted(tally.errors, "error") + " in " + counted(tally.with_errors, "file");
  if (tally.failed > 0) text += ", " + counted(tally.failed, "path") + " not read";
  return text + dialects_text(tally) + '\n';
}

void print_json(Job& job) {
  write_json_error_report(*job.parse_quietly(nullptr), [&job](std::string_view piece) { job.print(piece); });
}

class Check final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Report the syntax errors in files and folders",
                       {"rubynode check --exclude vendor .", "rubynode check --strict lib test",
                        "git ls-files '*.rb' | rubynode check --files-from -"});
    inputs_.declare(arguments);
    arguments.choice({"--format", "FORMAT", "text (the default), or json: a line for each file"},
                     {"text", "json"}, format_);
  }

  Status run() override {
    inputs_.reads_erb = true;
    if (format_ == "json") return run_jobs(inputs_, print_json).status();
    const Tally tally = run_jobs(inputs_, [](Job& job) { job.parse(); });
    print(closing_count(tally));
    return tally.status();
  }

 private:
  Inputs inputs_;
  std::string format_ = "text";
};

}  // namespace

std::unique_ptr<Command> make_check_command() { return std::make_unique<Check>(); }

}  // namespace rubynode::cli
