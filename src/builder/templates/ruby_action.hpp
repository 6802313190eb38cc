#pragma once

// `build.ruby(text, {values}, range)`, for the grammar's actions. It is a macro so that each template is
// known, with its line, before the first parse: a wrong one need not wait for a program that uses its rule.

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "builder/templates/rule_template.hpp"
#include "builder/templates/template_value.hpp"

namespace rubynode::internal {

// A string literal as the argument of a C++ template.
template <std::size_t kSize>
struct LiteralText {
  constexpr LiteralText(const char (&literal)[kSize]) {  // NOLINT(google-explicit-constructor): see above
    for (std::size_t index = 0; index < kSize; ++index) bytes[index] = literal[index];
  }
  [[nodiscard]] constexpr std::string_view view() const { return {bytes, kSize - 1}; }

  char bytes[kSize] = {};
};

template <LiteralText kText, LiteralText kFile, int kLine, std::size_t kValueCount>
inline const RuleTemplate& kRuleTemplate = RuleTemplate::enlist(kText.view(), kFile.view(), kLine,
                                                                kValueCount);

struct NoTemplateValues {};

// Only their types are used.
template <std::size_t kCount>
std::integral_constant<std::size_t, kCount> count_template_values(const TemplateValue (&values)[kCount],
                                                                  Range range, NodeType type = {});
std::integral_constant<std::size_t, 0> count_template_values(NoTemplateValues none, Range range,
                                                             NodeType type = {});

}  // namespace rubynode::internal

#define ruby(text, ...)                                                                        \
  expand(rubynode::internal::kRuleTemplate<text, __FILE__, __LINE__,                           \
                                           decltype(rubynode::internal::count_template_values( \
                                               __VA_ARGS__))::value>,                          \
         __VA_ARGS__)
