// Parses a file, and prints the library's version, the type of the first statement and the program.

#include <fstream>
#include <iostream>
#include <rubynode/rubynode.hpp>
#include <sstream>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::ostringstream source;
  source << std::ifstream(argv[1]).rdbuf();
  const rubynode::Tree tree = rubynode::parse(source.str(), {.file = argv[1]});
  std::cout << rubynode::version() << ' ' << name_of(tree.root()->nd_next()->type()) << ' ' << unparse(tree);
}
