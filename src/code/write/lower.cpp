#include "code/write/lower.hpp"

#include "api/access.hpp"
#include "code/from_nodes/extension_reader.hpp"
#include "code/model/unwritable.hpp"
#include "code/write/spellings.hpp"
#include "code/write/writer.hpp"
#include "parse/parse_document.hpp"
#include "rubynode/syntax_error.hpp"
#include "rubynode/unparse.hpp"
#include "tree/differences.hpp"
#include "unparse/rebind.hpp"
#include "unparse/regrouping.hpp"

namespace rubynode::internal::code {
namespace {

// How many expressions around a changed one may be written anew too.
constexpr int kWidestReach = 2;

struct Failure {
  std::string reason;
  Range range;
};

Range first_change(const Document& document) {
  const NODE* const node = first_extension(document);
  return (node ? node : document.root)->range;
}

std::optional<std::string> try_lowering(const std::shared_ptr<Document>& document, int reach,
                                        std::optional<Failure>& first) {
  const auto forest = Forest::make();
  try {
    const Extensions extensions = read_extensions(*forest, document, reach);
    const Snapshot snapshot(extensions.program, document);
    return write({snapshot, extensions.places, Purpose::lower}).text;
  } catch (const Unwritable& failure) {
    const Object* const culprit = failure.obstacles().front().object;
    if (!first)
      first = {failure.what(),
               culprit && culprit->kind != Kind::Program ? culprit->written.range : first_change(*document)};
  } catch (const std::invalid_argument& unprintable) {
    if (!first) first = {unprintable.what(), first_change(*document)};
  }
  return std::nullopt;
}

[[noreturn]] void refuse(const Document& document, const Failure& failure) {
  Document report(std::string(document.source.text()), document.source.file(), document.source.first_line());
  report.source.set_encoding(document.source.encoding());
  report.diagnostics.report(Error::cannot_be_lowered, failure.range, failure.reason);
  throw SyntaxError(diagnostics_of(report));
}

// The same program with plain spellings. If a rule needs the text that it has erased, that goes later, with
// the rule's node.
std::shared_ptr<Document> respelled(const std::shared_ptr<Document>& document) {
  std::shared_ptr<Document> plain = parse_document(with_plain_spellings(*document), *document->options);
  if (plain->diagnostics.empty() && plain->spellings.empty() &&
      differences(document->root, plain->root, 1).empty() &&
      differences(document->begin_blocks, plain->begin_blocks, 1).empty())
    return plain;
  if (has_extensions(*document)) return document;
  refuse(*document, {"spelled or erased as its rule says, it would be another program",
                     document->spellings.front().range});
}

std::shared_ptr<Document> desugared(const Document& document) {
  std::shared_ptr<Document> plain = parse_desugared(std::string(document.source.text()), *document.options);
  if (!plain->diagnostics.empty()) throw SyntaxError(diagnostics_of(*plain));
  return plain;
}

}  // namespace

std::string lower(const std::shared_ptr<Document>& parsed) {
  std::shared_ptr<Document> document = parsed;
  if (!document->spellings.empty()) document = respelled(document);
  if (document->has_added_types) document = desugared(*document);
  if (!has_extensions(*document) && regrouped_operands(*document).empty())
    return std::string(document->source.text());
  std::optional<Failure> failure;
  if (std::optional<std::string> text = try_lowering(document, 0, failure)) return std::move(*text);

  const std::shared_ptr<Document> rebound = rebound_copy(*document);
  if (rebound) failure.reset();
  // A rule may have marked a node whose range is not its place in the text.
  for (int reach = rebound ? 0 : 1; reach <= kWidestReach; ++reach) {
    if (std::optional<std::string> text = try_lowering(rebound ? rebound : document, reach, failure))
      return std::move(*text);
  }
  refuse(*document, *failure);
}

}  // namespace rubynode::internal::code

std::string rubynode::lower(const Tree& tree) {
  return internal::code::lower(internal::Access::document(tree));
}
