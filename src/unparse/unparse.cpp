#include "rubynode/unparse.hpp"

#include "api/access.hpp"
#include "unparse/printer.hpp"
#include "unparse/splice.hpp"

namespace rubynode {

using internal::Access;
using internal::Printer;

std::string unparse(const Tree& tree) { return Printer(*Access::document(tree)).print_program(); }

std::string unparse(const Node& node) {
  return Printer(*Access::document(node)).print(Access::node(node), internal::kStatement);
}

std::string lower(const Tree& tree) {
  return internal::splice(*Access::document(tree),
                          [](const internal::NODE& node) { return node.has(Mark::extension); });
}

}  // namespace rubynode
