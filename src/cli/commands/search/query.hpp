#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/io/inputs.hpp"
#include "code/match/pattern.hpp"

namespace rubynode::cli {

// The arguments of `find` and `rewrite` that say what to look for.
class Query {
 public:
  void declare_pattern(Arguments& arguments);
  void declare_constraints(Arguments& arguments);

  // Throws Failure if one of them is faulty.
  [[nodiscard]] internal::code::Pattern compile(const Inputs& inputs,
                                                internal::code::BareNames bare_names) const;

 private:
  std::optional<std::string> pattern_;
  std::vector<std::string> kinds_;
  std::vector<std::string> texts_;
  std::vector<std::string> forms_;
  std::vector<std::string> insides_;
  std::vector<std::string> not_insides_;
  std::vector<std::string> parts_;
  std::vector<std::string> not_parts_;
  std::vector<std::string> exceptions_;
};

// Parses a pattern or a replacement; `name` stands for its file in messages. Throws Failure if it is missing
// or has errors.
internal::code::TemplateSource parse_operand(const std::string& name, const std::optional<std::string>& code,
                                             const Inputs& inputs);

// For a closing line: how many calls a pattern has passed over, and how to take them too.
std::string near_misses_text(std::size_t count);

}  // namespace rubynode::cli
