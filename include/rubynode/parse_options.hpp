#pragma once

#include <string>
#include <vector>

namespace rubynode {

/// How to read a program. Designated initialisers name what differs: `{.file = "a.rb", .strict = true}`.
struct ParseOptions {
  /// The name in `file`, `__FILE__` and error messages.
  std::string file = "(string)";
  /// The number of the first line.
  int line = 1;
  /// Local variables that exist before the program starts, as for `eval`.
  std::vector<std::string> locals = {};
  /// Exactly Ruby: no `++` or `--`.
  bool strict = false;
  /// Gather `BEGIN` blocks under a `prelude` root. If false they are left out of the root, as in Ruby 1.8.
  bool prelude = true;
  /// The name of the source's encoding, unless a magic comment or a byte order mark gives another.
  std::string encoding = "UTF-8";
};

}  // namespace rubynode
