#pragma once

#include <memory>
#include <string>
#include <vector>

#include "code/match/pattern.hpp"

// Tests of the code in a placeholder, which is named without its `$`. They throw std::invalid_argument for an
// unknown class or a faulty regexp. Each item of a `*$RUN` must pass the first and the last.
namespace rubynode::cli {

// It is an object of one of these classes of defs/code.def.
internal::code::Constraint kind_constraint(const std::string& placeholder,
                                           const std::vector<std::string>& class_names);
// The regexp, in RE2's syntax, occurs in its text.
internal::code::Constraint text_constraint(const std::string& placeholder, const std::string& regexp);
// It matches that pattern.
internal::code::Constraint pattern_constraint(const std::string& placeholder,
                                              std::shared_ptr<const internal::code::Pattern> pattern);

}  // namespace rubynode::cli
