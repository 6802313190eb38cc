#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rubynode/parse_options.hpp"

namespace rubynode::cli {

// What a command may declare. CLI11 does the work, behind this interface because each file that includes it
// takes a quarter of a minute to compile.
class Arguments {
 public:
  // `names` as CLI11 has them: "-j,--jobs". `placeholder` stands for the value in the help.
  struct Option {
    std::string names;
    std::string placeholder;
    std::string help;
  };

  virtual ~Arguments() = default;

  virtual void describe(const std::string& summary, const std::vector<std::string>& examples) = 0;

  virtual void flag(const std::string& names, const std::string& help, bool& given) = 0;
  virtual void text(const Option& option, std::optional<std::string>& value) = 0;
  // `value` keeps its default unless the option is given.
  virtual void choice(const Option& option, const std::vector<std::string>& choices, std::string& value) = 0;
  virtual void number(const Option& option, unsigned least, unsigned most, unsigned& value) = 0;
  virtual void version(const Option& option, std::optional<RubyVersion>& value) = 0;
  // An option that may be given many times, each time with one value.
  virtual void repeated(const Option& option, std::vector<std::string>& values) = 0;
  // The same, where a value may be several with commas between them.
  virtual void comma_separated(const Option& option, std::vector<std::string>& values) = 0;

  // One operand, before those that are declared later.
  virtual void operand(const std::string& name, const std::string& help,
                       std::optional<std::string>& value) = 0;
  virtual void operands(const std::string& name, const std::string& help,
                        std::vector<std::string>& values) = 0;
  // Takes the first word that the command does not know, be it an option, and all that follow.
  virtual void other_words(const std::string& name, const std::string& help,
                           std::vector<std::string>& words) {
    operands(name, help, words);
  }
  // Makes everything after the first operand an operand too, even if it looks like an option.
  virtual void end_options_at_first_operand() = 0;
};

}  // namespace rubynode::cli
