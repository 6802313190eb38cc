#include "rubynode/unparse.hpp"

#include "api/access.hpp"
#include "parse/parse_document.hpp"
#include "rubynode/syntax_error.hpp"
#include "unparse/printer.hpp"
#include "unparse/rebind.hpp"

namespace rubynode {

using internal::Access;
using internal::Printer;

std::string unparse(const Tree& tree) {
  const internal::Document& parsed = *Access::document(tree);
  const auto desugared = parsed.has_added_types && parsed.options
                             ? internal::parse_desugared(std::string(parsed.source.text()), *parsed.options)
                             : nullptr;
  if (desugared && !desugared->diagnostics.empty()) throw SyntaxError(internal::diagnostics_of(*desugared));
  const internal::Document& document = desugared ? *desugared : parsed;
  Printer printer(document);
  std::string text = printer.print_program();
  const auto rebound = printer.met_extension() ? internal::rebound_copy(document) : nullptr;
  return rebound ? Printer(*rebound).print_program() : text;
}

std::string unparse(const Node& node) {
  return Printer(*Access::document(node)).print(Access::node(node), internal::kStatement);
}

}  // namespace rubynode
