#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rubynode {

/// The versions of Ruby whose syntax can be read, from the oldest. Later releases add to the end.
enum class RubyVersion : std::uint8_t { v2_7, v3_0, v3_1, v3_2, v3_3, v3_4, v4_0, v4_1 };

inline constexpr RubyVersion kDefaultRubyVersion = RubyVersion::v4_0;

/// The version that "3.3", "3.3.6" or "3.3.0-preview1" names. Nothing for any other text, or another version.
std::optional<RubyVersion> ruby_version(std::string_view text) noexcept;
/// "3.3"
std::string to_string(RubyVersion version);

/// The method that code is evaluated in. Each flag is an anonymous parameter that the code may pass on.
struct EnclosingMethod {
  bool rest = false;      // *
  bool keywords = false;  // **
  bool block = false;     // &
  bool all = false;       // ...
};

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
  /// The Ruby whose syntax the source has. The tree follows it: before 3.4, `it` is a method call.
  RubyVersion target = kDefaultRubyVersion;
  /// Look for what `ruby -wc` warns of; see Tree::warnings.
  bool warnings = false;
  /// For code that runs inside a method, as a template does: it may `yield`.
  std::optional<EnclosingMethod> method = {};
  /// The source is an ERB template. In the tree, `_` stands for its text, and `_ = (a)` for `<%= a %>`.
  bool erb = false;
};

}  // namespace rubynode
