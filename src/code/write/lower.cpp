#include "code/write/lower.hpp"

#include "api/access.hpp"
#include "code/from_nodes/extension_reader.hpp"
#include "code/model/unwritable.hpp"
#include "code/write/writer.hpp"
#include "rubynode/syntax_error.hpp"
#include "rubynode/unparse.hpp"
#include "tree/differences.hpp"
#include "unparse/rebind.hpp"

namespace rubynode::internal::code {
namespace {

// How many expressions around a changed one may be written anew too.
constexpr int kWidestReach = 2;

struct Failure {
  std::string reason;
  Range range;
};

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
      first = {failure.what(), culprit && culprit->kind != Kind::Program ? culprit->written.range
                                                                         : first_extension(*document)->range};
  } catch (const std::invalid_argument& unprintable) {
    if (!first) first = {unprintable.what(), first_extension(*document)->range};
  }
  return std::nullopt;
}

[[noreturn]] void refuse(const Document& document, const Failure& failure) {
  Document report(std::string(document.source.text()), document.source.file(), document.source.first_line());
  report.source.set_encoding(document.source.encoding());
  report.diagnostics.report(Error::cannot_be_lowered, failure.range, failure.reason);
  throw SyntaxError(diagnostics_of(report));
}

}  // namespace

std::string lower(const std::shared_ptr<Document>& document) {
  if (!has_extensions(*document)) return std::string(document->source.text());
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
