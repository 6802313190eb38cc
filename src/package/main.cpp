// Writes the command's man page and completions into the current folder. The build runs it; it is not
// installed.

#include <fstream>

#include "package/usage.hpp"

namespace {

bool write(const char* path, const std::string& text) {
  return (std::ofstream(path) << text << std::flush).good();
}

}  // namespace

int main() {
  using namespace rubynode::package;  // NOLINT(google-build-using-namespace)
  const Program program = describe_program();
  const bool written =
      write("rubynode.1", man_page(program)) && write("rubynode.bash", bash_completion(program)) &&
      write("_rubynode", zsh_completion(program)) && write("rubynode.fish", fish_completion(program));
  return written ? 0 : 1;
}
