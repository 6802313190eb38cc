#include "rubynode/unparse.hpp"

#include "api/access.hpp"
#include "unparse/printer.hpp"
#include "unparse/rebind.hpp"

namespace rubynode {

using internal::Access;
using internal::Printer;

std::string unparse(const Tree& tree) {
  const internal::Document& document = *Access::document(tree);
  Printer printer(document);
  std::string text = printer.print_program();
  const auto rebound = printer.met_extension() ? internal::rebound_copy(document) : nullptr;
  return rebound ? Printer(*rebound).print_program() : text;
}

std::string unparse(const Node& node) {
  return Printer(*Access::document(node)).print(Access::node(node), internal::kStatement);
}

}  // namespace rubynode
