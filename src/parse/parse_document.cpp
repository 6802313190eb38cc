#include "parse/parse_document.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "base/experiments.hpp"
#include "builder/builder.hpp"
#include "builder/templates/rule_template.hpp"
#include "parse/erb.hpp"
#include "parse/recovery.hpp"
#include "tree/extensions.hpp"
#include "warnings/warnings.hpp"

namespace rubynode::internal {
namespace {

// Ruby would silently run nothing.
bool is_hidden_by_carriage_returns(std::string_view text) {
  return text.starts_with('#') && text.find('\n') == std::string_view::npos &&
         text.find('\r') < text.size() - 1;
}

bool check_source(Document& document, const ParseOptions& options) {
  Source& source = document.source;
  const auto encoding = source.start() > 0 ? Encoding::kUtf8 : Encoding::find(options.encoding);
  if (source.text().size() > kLargestSource) {
    document.diagnostics.report(Error::source_too_large, {0, 0});
  } else if (const auto wide = wide_encoding_of(source.text())) {
    document.diagnostics.report(Error::wide_encoding, {0, 0}, *wide);
  } else if (is_hidden_by_carriage_returns(source.text().substr(source.start()))) {
    document.diagnostics.report(Error::carriage_returns_only, {0, 0});
  } else if (!encoding) {
    document.diagnostics.report(Error::unknown_encoding, {0, 0}, options.encoding);
  } else {
    source.set_encoding(*encoding);
  }
  return document.diagnostics.empty();
}

// Heredoc bodies are scanned before the rest of their opener's line.
void sort_side_tables(Document& document) {
  document.diagnostics.sort();
  if (document.heredocs.empty()) return;
  std::sort(document.comments.begin(), document.comments.end(),
            [](Range a, Range b) { return a.begin < b.begin; });
  std::sort(document.heredocs.begin(), document.heredocs.end(),
            [](const Heredoc& a, const Heredoc& b) { return a.opener.begin < b.opener.begin; });
}

void gather_begin_blocks(Document& document) {
  const Range blocks = document.begin_blocks->range;
  const Range body = document.root ? document.root->range : blocks;
  const Range all = {std::min(blocks.begin, body.begin), std::max(blocks.end, body.end)};
  document.root = document.make(NODE_PRELUDE, all, document.begin_blocks, document.root);
}

// The whole program is one `error` node.
std::shared_ptr<Document> unparsed(std::shared_ptr<Document> document) {
  sort_side_tables(*document);
  const auto size = static_cast<std::uint32_t>(std::min(document->source.text().size(), kLargestSource));
  document->root = document->make(NODE_ERROR, {0, size});
  return document;
}

struct Pass {
  std::shared_ptr<Document> document;
  // Its `++` and `--`.
  std::vector<Range> steps = {};
};

Pass run_parser(Parser& parser, std::string source, const ParseOptions& options,
                std::vector<ScannedToken>* scanned, std::vector<SourceToken>* written) {
  RuleTemplate::prepare_all(
      [](std::string text, const ParseOptions& as) { return parse_document(std::move(text), as); });
  auto document = std::make_shared<Document>(std::move(source), options.file, options.line);
  document->options = options;
  document->target = options.target;
  if (!check_source(*document, options)) return {unparsed(std::move(document))};

  std::optional<ErbMask> mask;
  if (options.erb) mask.emplace(*document);
  Scopes scopes;
  LexContext lex;
  Builder build(*document, scopes, options.locals);
  Scanner scanner(*document, lex, scopes, options.strict);
  TokenStream stream(scanner, lex, scanned, written);
  Recovery recovery(*document, stream, lex, build);
  const bool has_tree = parser(stream, lex, build, recovery) == 0;
  recovery.finish();
  if (mask) mask->lift();
  if (!has_tree) return {unparsed(std::move(document)), build.steps()};

  if (options.strict && experiment_names() && document->diagnostics.empty()) note_marked_nodes(*document);
  sort_side_tables(*document);
  if (options.prelude && document->begin_blocks) gather_begin_blocks(*document);
  return {std::move(document), build.steps()};
}

// The same source, with `++` and `--` if it was read without them, and the other way round.
Pass other_reading(const Document& document, ParseOptions options) {
  options.strict = !options.strict;
  return run_parser(yyparse, std::string(document.source.text()), options, nullptr, nullptr);
}

// Plain Ruby fails some way after `i++`, at a token that is not at fault.
void blame_steps(Document& document, const ParseOptions& options) {
  const std::string_view text = document.source.text();
  if (text.find("++") == std::string_view::npos && text.find("--") == std::string_view::npos) return;
  const auto [extended, steps] = other_reading(document, options);
  if (steps.empty() || extended->diagnostics.problems().size() >= document.diagnostics.problems().size())
    return;
  document.diagnostics = extended->diagnostics;
  for (const Range step : steps)
    document.diagnostics.report(Error::increment_in_plain_ruby, step, document.source.text(step));
  document.diagnostics.sort();
}

std::shared_ptr<Document> with_steps_judged(const Pass& pass, const ParseOptions& options) {
  Document& document = *pass.document;
  if (options.strict && !document.diagnostics.empty()) {
    blame_steps(document, options);
  } else if (!pass.steps.empty() && other_reading(document, options).document->diagnostics.empty()) {
    for (const Range step : pass.steps)
      document.diagnostics.warn(Warning::increment_changes_meaning, step, document.source.text(step));
    document.diagnostics.sort();
  }
  return pass.document;
}

// Parses the source, and gives its document with the table that belongs to it.
std::pair<Pass, TokenTable> record_tokens(std::string source, const ParseOptions& options) {
  constexpr std::size_t kBytesPerToken = 6;
  std::vector<SourceToken> tokens;
  tokens.reserve(std::min(source.size(), kLargestSource) / kBytesPerToken);
  Pass pass = run_parser(yyparse, std::move(source), options, nullptr, &tokens);
  TokenTable table = token_table(*pass.document, std::move(tokens));
  return {std::move(pass), std::move(table)};
}

}  // namespace

std::shared_ptr<Document> parse_document(std::string source, const ParseOptions& options,
                                         std::vector<ScannedToken>* tokens) {
  std::vector<ScannedToken> for_warnings;
  if (options.warnings && !tokens) tokens = &for_warnings;
  auto document =
      with_steps_judged(run_parser(yyparse, std::move(source), options, tokens, nullptr), options);
  if (options.warnings && document->diagnostics.empty()) {
    find_warnings(*document, *tokens);
    document->diagnostics.sort();
  }
  if (options.erb) forget_warnings_of_markup(*document);
  return document;
}

std::shared_ptr<Document> parse_desugared(std::string source, const ParseOptions& options) {
  const auto parser = [](TokenStream& tokens, LexContext& lex, Builder& build, Recovery& recovery) {
    build.desugar();
    return yyparse(tokens, lex, build, recovery);
  };
  return run_parser(*+parser, std::move(source), options, nullptr, nullptr).document;
}

std::shared_ptr<Document> parse_with_tokens(std::string source, const ParseOptions& options) {
  // A parse records only one list of tokens, and warnings need the other.
  if (options.warnings) return parse_document(std::move(source), options);
  auto recorded = record_tokens(std::move(source), options);
  Document& document = *recorded.first.document;
  std::call_once(document.tokens_recorded, [&] { document.tokens = std::move(recorded.second); });
  return with_steps_judged(recorded.first, options);
}

TokenTable token_table(const Document& document, std::vector<SourceToken> tokens) {
  std::vector<Range> bodies;
  bodies.reserve(document.heredocs.size());
  for (const Heredoc& heredoc : document.heredocs)
    bodies.push_back({heredoc.body.begin, heredoc.terminator.end});
  return {std::move(tokens), std::move(bodies)};
}

const TokenTable& tokens_of(Document& document) {
  std::call_once(document.tokens_recorded, [&document] {
    if (document.options)
      document.tokens = record_tokens(std::string(document.source.text()), *document.options).second;
  });
  return document.tokens;
}

std::shared_ptr<Document> parse_document_with(Parser& parser, std::string source, const ParseOptions& options,
                                              std::vector<ScannedToken>* tokens) {
  return run_parser(parser, std::move(source), options, tokens, nullptr).document;
}

}  // namespace rubynode::internal
