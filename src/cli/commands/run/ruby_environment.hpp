#pragma once

#include <string>
#include <vector>

// Starts programs in which every Ruby reads this binary's language.
namespace rubynode::cli {

class RubyEnvironment {
 public:
  // Writes the files that this binary carries for Ruby, unless they are there, and names them in our own
  // environment. Throws Failure if no folder will take them.
  RubyEnvironment();

  // The path of one of those files.
  [[nodiscard]] std::string file(const std::string& name) const { return folder_ + '/' + name; }

  // Makes the next Ruby read `lowered` in place of its main program: a file's path, or "-".
  void hand_over_script(const std::string& name, const std::string& lowered) const;
  // Tells the next Ruby that its main program, a path or "-e", needs no lowering.
  static void vouch_for_script(const std::string& name);

 private:
  std::string folder_;
};

// Replaces this process, so that signals, the terminal and the exit status are the program's own. Throws
// Failure, which is `if_missing` for a program that does not exist.
[[noreturn]] void become(std::vector<std::string> command, const std::string& if_missing);

}  // namespace rubynode::cli
