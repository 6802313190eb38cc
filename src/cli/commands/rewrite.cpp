#include "code/match/rewrite.hpp"

#include <atomic>

#include "cli/command.hpp"
#include "cli/commands/find.hpp"
#include "cli/format/printable.hpp"
#include "cli/format/text.hpp"
#include "cli/io/file_edits.hpp"
#include "cli/io/job.hpp"
#include "cli/io/streams.hpp"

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
    arguments.flag("--increment", "Take the files for Ruby++, so that they may gain ++ and --", increment_);
    edits_.declare(arguments);
  }

  Status run() override {
    if (increment_ && inputs_.strict) throw Failure("--increment and --strict contradict each other");
    const code::Pattern pattern(parse_operand("PATTERN", pattern_, inputs_), code::BareNames::calls);
    const code::Replacement replacement(pattern, parse_operand("REPLACEMENT", replacement_, inputs_));
    inputs_.needs_tokens = [&pattern](std::string_view source) { return pattern.may_occur_in(source); };
    const auto work = [&](Job& job) {
      const auto document = job.parse();
      if (document && pattern.may_occur_in(document->source.text())) rewrite(job, document, replacement);
    };
    const Tally tally = edits_.run_jobs(inputs_, work);
    if (skipped_ > 0)
      print_error(counted(replaced_, "replacement") + ", " + std::to_string(skipped_) + " skipped\n");
    return tally.status();
  }

 private:
  void rewrite(Job& job, const std::shared_ptr<internal::Document>& document,
               const code::Replacement& replacement) {
    const internal::Source& source = document->source;
    const code::Rewritten result = code::rewrite(
        document, replacement, increment_ ? code::Language::extended : code::Language::as_found);
    for (const code::SkippedMatch& match : result.skipped) {
      const std::string place = ':' + std::to_string(source.line(match.range.begin)) + ':' +
                                std::to_string(source.char_column(match.range.begin) + 1);
      job.print_error(Printable(internal::Encoding::kUtf8).all(job.name()) + place +
                      ": skipped: " + Printable(source.encoding()).all(match.reason) + '\n');
    }
    skipped_ += result.skipped.size();
    if (edits_.apply(job, source, result.text) == FileEdits::Outcome::written)
      job.print(job.shown_name() + ": " + counted(result.replaced, "replacement") + '\n');
    replaced_ += result.replaced;
  }

  std::optional<std::string> pattern_;
  std::optional<std::string> replacement_;
  Inputs inputs_;
  FileEdits edits_;
  bool increment_ = false;
  std::atomic<std::size_t> replaced_ = 0;
  std::atomic<std::size_t> skipped_ = 0;
};

}  // namespace

std::unique_ptr<Command> make_rewrite_command() { return std::make_unique<Rewrite>(); }

}  // namespace rubynode::cli
