#include "rubynode/parse.hpp"

#include <utility>

#include "api/access.hpp"
#include "parse/parse_document.hpp"

namespace rubynode {

Tree parse(std::string source, const ParseOptions& options) {
  auto document = internal::parse_document(std::move(source), options);
  if (!document->diagnostics.empty()) throw SyntaxError(internal::diagnostics_of(*document));
  return internal::Access::tree(std::move(document));
}

PartialParse parse_partial(std::string source, const ParseOptions& options) {
  const auto document = internal::parse_document(std::move(source), options);
  return {internal::Access::tree(document), internal::diagnostics_of(*document)};
}

}  // namespace rubynode
