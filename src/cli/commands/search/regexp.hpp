#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace rubynode::cli {

// A regexp that takes linear time. As in Ruby, `^` and `$` stand at every line.
class Regexp {
 public:
  // Throws std::invalid_argument with the fault.
  explicit Regexp(const std::string& source);

  [[nodiscard]] bool is_ascii() const { return is_ascii_; }
  // In text that is not UTF-8, each byte is a character.
  [[nodiscard]] bool occurs_in(std::string_view text, bool is_utf8) const;

 private:
  std::shared_ptr<const re2::RE2> for_utf8_;
  std::shared_ptr<const re2::RE2> for_bytes_;
  bool is_ascii_;
};

}  // namespace rubynode::cli
