#include <atomic>

#include "cli/command.hpp"
#include "cli/commands/oldest_ruby.hpp"
#include "cli/format/error_report.hpp"
#include "cli/format/errors.hpp"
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

std::string closing_count(const Tally& tally, std::size_t warnings) {
  std::string text = counted(tally.parsed, "file") + " checked, ";
  text += tally.errors == 0 ? "no errors"
                            : counted(tally.errors, "error") + " in " + counted(tally.with_errors, "file");
  if (warnings > 0) text += ", " + counted(warnings, "warning");
  if (tally.failed > 0) text += ", " + counted(tally.failed, "path") + " not read";
  return text + dialects_text(tally) + '\n';
}

void print_json(Job& job) {
  write_json_error_report(*job.parse_quietly(nullptr), [&job](std::string_view piece) { job.print(piece); });
}

class Check final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe(
        "Report the syntax errors in files and folders",
        {"rubynode check --exclude vendor .", "rubynode check --strict --target 3.1 --warnings lib test",
         "rubynode check --oldest lib", "git ls-files '*.rb' | rubynode check --files-from -"});
    inputs_.declare(arguments);
    arguments.flag("--warnings", "Also give the warnings of ruby -wc", inputs_.warnings);
    arguments.flag("--oldest", "Print the oldest Ruby that reads the files, and the places that demand it",
                   oldest_);
    arguments.choice({"--format", "FORMAT", "text (the default), or json: a line for each file"},
                     {"text", "json"}, format_);
  }

  Status run() override {
    inputs_.reads_erb = true;
    if (oldest_ && inputs_.warnings) throw Failure("--oldest and --warnings cannot be given together");
    if (oldest_) return report_oldest_ruby(inputs_, format_ == "json");
    if (format_ == "json") return run_jobs(inputs_, print_json).status();
    std::atomic<std::size_t> warnings = 0;
    const Tally tally = run_jobs(inputs_, [&warnings](Job& job) {
      const auto document = job.parse_with_errors(nullptr);
      if (document->diagnostics.warnings().empty()) return;
      warnings += document->diagnostics.warnings().size();
      job.print_error(source_warnings_text(*document));
    });
    print(closing_count(tally, warnings));
    return tally.status();
  }

 private:
  Inputs inputs_;
  std::string format_ = "text";
  bool oldest_ = false;
};

}  // namespace

std::unique_ptr<Command> make_check_command() { return std::make_unique<Check>(); }

}  // namespace rubynode::cli
