#include "code/match/rewrite.hpp"

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <stdexcept>
#include <unordered_set>

#include "cli/command.hpp"
#include "cli/commands/find.hpp"
#include "cli/format/diff.hpp"
#include "cli/io/job.hpp"
#include "cli/io/replace_file.hpp"
#include "code/from_nodes/reader.hpp"
#include "code/write/writer.hpp"

namespace rubynode::cli {
namespace {

namespace code = internal::code;

class Rewrite final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Replace the code that matches a pattern, and nothing else",
                       {"rubynode rewrite '$A.select(&$F).first' '$A.find(&$F)' lib",
                        "rubynode rewrite --write '$A.old_name(*$ARGS)' '$A.new_name(*$ARGS)' ."});
    arguments.operand("PATTERN", "Ruby, in which $NAME is any expression and *$NAME any arguments", pattern_);
    arguments.operand("REPLACEMENT", "Ruby, in which those names stand for what they matched", replacement_);
    inputs_.declare(arguments);
    arguments.flag("--write", "Change the files, instead of printing a diff", write_);
  }

  Status run() override {
    const code::Pattern pattern(parse_operand("PATTERN", pattern_, inputs_));
    const code::Rewriter rewriter(pattern, parse_operand("REPLACEMENT", replacement_, inputs_));
    if (write_ && (!inputs_.code.empty() || std::count(inputs_.paths.begin(), inputs_.paths.end(), "-") > 0))
      throw Failure("--write needs files; it goes with neither -e nor standard input");
    const auto work = [&](Job& job) {
      if (!claim(job.name())) return;
      const auto document = job.parse();
      if (document && pattern.may_occur_in(document->source.text())) rewrite(job, document, rewriter);
    };
    return run_jobs(inputs_, work).status();
  }

 private:
  // False for a file that was met before, perhaps through a link, and must not be rewritten twice.
  bool claim(const std::string& path) {
    std::error_code reported_when_read;
    const std::filesystem::path file = std::filesystem::canonical(path, reported_when_read);
    const std::lock_guard lock(claiming_);
    return file.empty() || claimed_.insert(file).second;
  }

  void rewrite(Job& job, const std::shared_ptr<internal::Document>& document,
               const code::Rewriter& rewriter) const {
    const auto forest = code::Forest::make();
    code::Object& program = code::read_program(*forest, document);
    std::size_t count = 0;
    std::string text;
    try {
      count = rewriter.rewrite(program);
      text = code::write(program, code::LostComments::kept).text;
    } catch (const std::invalid_argument& error) {
      throw Failure(job.name() + ": not rewritten: " + error.what());
    }
    if (text == document->source.text()) return;
    if (!write_) return job.print(unified_diff(path_for_patch(job.name()), document->source.text(), text));
    replace_file(job.name(), text);
    job.print(job.name() + ": " + std::to_string(count) +
              (count == 1 ? " replacement\n" : " replacements\n"));
  }

  // `patch` does not follow a link to a file.
  static std::string path_for_patch(const std::string& path) {
    std::error_code error;
    if (!std::filesystem::is_symlink(path, error)) return path;
    const std::filesystem::path target = std::filesystem::proximate(path, error);
    return error ? path : target.string();
  }

  std::optional<std::string> pattern_;
  std::optional<std::string> replacement_;
  Inputs inputs_;
  bool write_ = false;
  std::mutex claiming_;
  std::unordered_set<std::string> claimed_;
};

}  // namespace

std::unique_ptr<Command> make_rewrite_command() { return std::make_unique<Rewrite>(); }

}  // namespace rubynode::cli
