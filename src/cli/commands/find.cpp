#include <algorithm>

#include "cli/command.hpp"
#include "cli/commands/find.hpp"
#include "cli/format/errors.hpp"
#include "cli/format/json_writer.hpp"
#include "cli/format/printable.hpp"
#include "cli/io/job.hpp"
#include "cli/io/streams.hpp"
#include "code/from_nodes/reader.hpp"
#include "code/match/pattern.hpp"

namespace rubynode::cli {
namespace {

namespace code = internal::code;

// Of a longer line only so much is shown, from the match on.
constexpr std::uint32_t kLongestShownLine = 400;

std::string_view shown_line(const internal::Source& source, std::uint32_t offset) {
  std::string_view line = source.text(source.line_range(offset));
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (line.size() <= kLongestShownLine) return line;
  line = line.substr(std::min<std::size_t>(source.byte_column(offset), line.size()), kLongestShownLine);
  return line.substr(0, std::max<std::size_t>(source.encoding().valid_length(line), kLongestShownLine - 4));
}

void print_matches(Job& job, const internal::Source& source, const std::vector<code::Match>& matches) {
  std::optional<Printable> printable;
  if (output_is_terminal()) printable.emplace(source.encoding());
  const std::string name = job.shown_name();
  std::string text;
  for (const code::Match& match : matches) {
    const std::uint32_t offset = match.object->written.range.begin;
    const std::string_view line = shown_line(source, offset);
    text.assign(name).append(":").append(std::to_string(source.line(offset))).append(":");
    text.append(std::to_string(source.char_column(offset) + 1)).append(":");
    job.print(text.append(printable ? printable->all(line) : line).append("\n"));
  }
}

void write_match(JsonWriter& json, const internal::Source& source, const code::Match& match) {
  const auto write_text = [&](const code::Object* object) {
    json.text(source.text(object->written.range), source.encoding());
  };
  const Range range = match.object->written.range;
  json.begin_object("file");
  json.text(source.file(), internal::Encoding::kUtf8);
  json.string("line");
  json.Int(source.line(range.begin));
  json.string("column");
  json.Uint(source.char_column(range.begin) + 1);
  json.string("range");
  json.range(range);
  json.string("source");
  write_text(match.object);
  json.string("bindings");
  json.StartObject();
  for (const code::Binding& binding : match.bindings) {
    json.string(binding.name.substr(1));
    if (binding.is_run) json.StartArray();
    std::for_each(binding.objects.begin(), binding.objects.end(), write_text);
    if (binding.is_run) json.EndArray();
  }
  json.EndObject();
  json.EndObject();
  json.end_line();
}

class Find final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe(
        "List the code that matches a pattern",
        {"rubynode find '$A.select(&$F).first' lib", "rubynode find --format json 'puts(*$ARGS)' ."});
    arguments.operand("PATTERN", "Ruby, in which $NAME is any expression and *$NAME any arguments", pattern_);
    inputs_.declare(arguments);
    arguments.choice({"--format", "FORMAT", "text (the default), or json: a line for each match"},
                     {"text", "json"}, format_);
  }

  Status run() override {
    const code::Pattern pattern(parse_operand("PATTERN", pattern_, inputs_),
                                code::BareNames::calls_and_locals);
    inputs_.needs_tokens = [&pattern](std::string_view source) { return pattern.may_occur_in(source); };
    return run_jobs(inputs_, [&](Job& job) { search(job, pattern); }).status();
  }

 private:
  void search(Job& job, const code::Pattern& pattern) const {
    const auto document = job.parse();
    // Tokens were recorded only if the pattern may occur.
    if (!document || document->tokens.all().empty()) return;
    const auto forest = code::Forest::make();
    const std::vector<code::Match> matches =
        pattern.find_in(code::read_program(*forest, document, code::Reading::as_written));
    if (matches.empty()) return;
    if (format_ == "text") return print_matches(job, document->source, matches);
    std::string line;
    const internal::Drain drain = [&line](std::string_view text) { line += text; };
    const bool on_terminal = output_is_terminal();
    for (const code::Match& match : matches) {
      line.clear();
      JsonWriter json(drain);
      write_match(json, document->source, match);
      job.print(on_terminal ? printable_json(line) : line);
    }
  }

  std::optional<std::string> pattern_;
  Inputs inputs_;
  std::string format_ = "text";
};

}  // namespace

code::TemplateSource parse_operand(const std::string& name, const std::optional<std::string>& code,
                                   const Inputs& inputs) {
  if (!code) throw Failure("no " + name + " is given");
  code::TemplateSource source(
      *code, {.file = name, .strict = inputs.strict, .target = inputs.target.value_or(kDefaultRubyVersion)});
  if (source.document->diagnostics.empty()) return source;
  print_error(syntax_errors_text(*source.document));
  throw Failure("the " + name + " is not valid Ruby");
}

std::unique_ptr<Command> make_find_command() { return std::make_unique<Find>(); }

}  // namespace rubynode::cli
