#include "cli/command.hpp"
#include "cli/format/json.hpp"
#include "cli/io/job.hpp"
#include "cli/io/streams.hpp"
#include "dump/formats.hpp"

namespace rubynode::cli {
namespace {

class Parse final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Print a program's tree",
                       {"rubynode parse -e 'i++'", "rubynode parse --locals a,b -e 'a -b'",
                        "rubynode parse --format json lib > trees.jsonl",
                        "rubynode parse --format dot app.rb | dot -Tsvg > app.svg"});
    inputs_.declare(arguments);
    arguments.choice({"--format", "FORMAT", "ruby (a literal for eval; the default), json or dot"},
                     {"ruby", "json", "dot"}, format_);
    arguments.flag("--pretty", "Indent the Ruby literal, as on a terminal", pretty_);
    arguments.flag("--partial", "Print a tree despite syntax errors, with error nodes in it", partial_);
    arguments.flag("--keep-array-nodes", "Show an array as linked cells", options_.keep_array_nodes);
    arguments.flag("--keep-block-nodes", "Show a block as linked cells", options_.keep_block_nodes);
    arguments.flag("--keep-newline-nodes", "Show the newline node around each statement",
                   options_.keep_newline_nodes);
    arguments.flag("--include-node", "Add each node's position and marks", options_.include_node);
    arguments.flag("--tokens", "Add the ranges of tokens and comments to the JSON", tokens_);
  }

  Status run() override {
    if (pretty_ && format_ != "ruby") throw Failure("--pretty goes only with --format ruby");
    if (tokens_ && format_ != "json") throw Failure("--tokens goes only with --format json");
    inputs_.needs_tokens = [this](std::string_view /*source*/) { return tokens_; };
    auto* write = pretty_ || output_is_terminal() ? internal::write_pretty_ruby : internal::write_ruby;
    if (format_ == "dot") write = internal::write_dot;

    const auto print_tree = [&](Job& job) {
      const auto document = partial_ ? job.parse_with_errors(nullptr) : job.parse();
      if (!document) return;
      const internal::Drain drain = [&job](std::string_view piece) { job.print(piece); };
      if (format_ != "json") return write(*document, options_, drain);
      write_json(*document, options_, tokens_ ? &internal::tokens_of(*document) : nullptr, drain);
    };
    return run_jobs(inputs_, print_tree).status();
  }

 private:
  Inputs inputs_;
  std::string format_ = "ruby";
  bool pretty_ = false;
  bool partial_ = false;
  bool tokens_ = false;
  TransformOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_parse_command() { return std::make_unique<Parse>(); }

}  // namespace rubynode::cli
