#include "code/match/rewrite.hpp"

#include <stdexcept>

#include "cli/command.hpp"
#include "cli/commands/find.hpp"
#include "cli/format/text.hpp"
#include "cli/io/file_edits.hpp"
#include "cli/io/job.hpp"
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
    edits_.declare(arguments);
  }

  Status run() override {
    const code::Pattern pattern(parse_operand("PATTERN", pattern_, inputs_));
    const code::Rewriter rewriter(pattern, parse_operand("REPLACEMENT", replacement_, inputs_));
    inputs_.needs_tokens = [&pattern](std::string_view source) { return pattern.may_occur_in(source); };
    const auto work = [&](Job& job) {
      const auto document = job.parse();
      if (document && pattern.may_occur_in(document->source.text())) rewrite(job, document, rewriter);
    };
    return edits_.run_jobs(inputs_, work).status();
  }

 private:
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
    if (edits_.apply(job, document->source, text) == FileEdits::Outcome::written)
      job.print(job.shown_name() + ": " + counted(count, "replacement") + '\n');
  }

  std::optional<std::string> pattern_;
  std::optional<std::string> replacement_;
  Inputs inputs_;
  FileEdits edits_;
};

}  // namespace

std::unique_ptr<Command> make_rewrite_command() { return std::make_unique<Rewrite>(); }

}  // namespace rubynode::cli
