#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "rubynode/parse_options.hpp"
#include "tree/document.hpp"

namespace rubynode::load {

// What becomes of a text that Ruby is about to read.
struct Lowering {
  enum class Verdict : std::uint8_t {
    plain,
    lowered,
    // It has errors and no extension. Ruby may judge it: it accepts a few things that we refuse.
    invalid_plain,
    invalid,
  };

  Verdict verdict;
  // The plain Ruby, or the messages of the errors.
  std::string text;
  // Set if the parse found the errors.
  std::shared_ptr<internal::Document> document = nullptr;

  [[nodiscard]] bool is_valid() const { return verdict == Verdict::plain || verdict == Verdict::lowered; }
  // Whether more lines could mend the only error.
  [[nodiscard]] bool is_unfinished() const;
};

// How to read for the Ruby whose RUBY_VERSION begins the text.
RubyVersion target_for(const std::string& ruby_version);

Lowering lower_text(std::string text, const ParseOptions& options);

// The same for the main program, in which Ruby's switches count. `embedded` stands for `ruby -x`.
Lowering lower_script(std::string text, ParseOptions options, bool embedded);

// The same for a file that Ruby may load or may run as its main program.
Lowering lower_file_or_script(const std::string& text, const ParseOptions& options);

}  // namespace rubynode::load
