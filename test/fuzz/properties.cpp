#include "fuzz/properties.hpp"

#include <rapidjson/reader.h>

#include <algorithm>
#include <string>
#include <tuple>

#include "api/access.hpp"
#include "cli/format/error_report.hpp"
#include "cli/format/json.hpp"
#include "dump/formats.hpp"
#include "fuzz/require.hpp"
#include "rubynode/unparse.hpp"

namespace rubynode::fuzz {
namespace {

using internal::Access;
using internal::Document;

void require_inside(const Document& document, Range range) {
  require(range.begin <= range.end && range.end <= document.source.text().size(),
          "a range lies in the source", std::to_string(range.begin) + ".." + std::to_string(range.end));
}

void require_plain_text(std::string_view text) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' && byte != '\n'; };
  require(internal::Encoding::kUtf8.is_valid(text) && std::none_of(text.begin(), text.end(), is_control),
          "the output is UTF-8 without control characters", text);
}

void require_json(const std::string& text) {
  rapidjson::StringStream stream(text.c_str());
  rapidjson::BaseReaderHandler<> ignore;
  constexpr unsigned kFlags = rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag;
  require(!rapidjson::Reader().Parse<kFlags>(stream, ignore).IsError(), "the output is JSON", text);
  require_plain_text(text);
}

template <typename Write, typename... Arguments>
std::string output_of(Write write, const Arguments&... arguments) {
  std::string text;
  write(arguments..., [&text](std::string_view piece) { text += piece; });
  return text;
}

void check_errors(const Document& document) {
  for (const Diagnostic& diagnostic : diagnostics_of(document)) {
    require_inside(document, diagnostic.range);
    for (const Diagnostic::Note& note : diagnostic.notes) require_inside(document, note.range);
  }
  require_plain_text(cli::error_report(document, false));
  require_json(output_of(cli::write_json_error_report, document));
}

void check_nodes(const std::shared_ptr<Document>& document) {
  const std::optional<Node> root = Access::tree(document).root();
  if (!root) return;
  root->each_node([&](const Node& node) {
    require_inside(*document, node.range());
    require(node.begin_position().line <= node.end_position().line, "a node's lines are in order");
  });
}

// The number chooses one view, because all of them would take ten times as long as the parse.
void check_view(const std::shared_ptr<Document>& document, TransformOptions options, std::size_t number) {
  const Tree tree = Access::tree(document);
  switch (number % 7) {
    case 0: return require_plain_text(output_of(internal::write_ruby, *document, options));
    case 1: return require_plain_text(output_of(internal::write_pretty_ruby, *document, options));
    case 2: return require_plain_text(output_of(internal::write_dot, *document, options));
    case 3: return require_json(output_of(cli::write_json, *document, options, nullptr));
    case 4: return require(tree.transform(options) == tree.transform(options), "a transform equals itself");
    case 5:
      if (const auto root = tree.root())
        root->each_node([](const Node& node) { std::ignore = node.attribs_hash(); });
      return;
    default: return check_errors(*document);
  }
}

}  // namespace

void check_parse(std::string_view source) {
  // The length chooses the options, so that every input is a plain Ruby file.
  const auto bit = [&](unsigned index) { return (source.size() >> index & 1U) != 0; };
  std::vector<internal::ScannedToken> tokens;
  const auto document = internal::parse_document(std::string(source), {.strict = bit(0)}, &tokens);
  for (const internal::ScannedToken& token : tokens) require_inside(*document, token.range);
  for (const Range comment : document->comments) require_inside(*document, comment);
  check_nodes(document);
  check_view(document, {bit(1), bit(2), bit(3), bit(4)}, source.size());
}

void check_round_trip(std::string_view source) {
  const auto original = parse_valid(source, false);
  if (!original) return;
  const Tree tree = Access::tree(original);

  const std::string printed = unparse(tree);
  const auto again = parse_valid(printed, true);
  require(again != nullptr, "the printed program is valid", printed);
  const bool depends_on_lines = source.find("__LINE__") != std::string_view::npos;
  require(depends_on_lines || Access::tree(again) == tree, "the printed program has the same tree", printed);
  require(unparse(Access::tree(again)) == printed, "printing again changes nothing", printed);

  const std::string lowered = lower(tree);
  require(parse_valid(lowered, true) != nullptr, "the lowered program is valid", lowered);
}

}  // namespace rubynode::fuzz
