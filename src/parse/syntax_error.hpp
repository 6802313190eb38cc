#pragma once

#include <span>
#include <string_view>

#include "build/builder.hpp"

namespace rubynode::internal {

// A longer list of what could have come helps nobody.
inline constexpr int kMostExpectedTokens = 4;

// The names are those in quotes in parse.y.
void report_unexpected(Builder& build, Range range, std::string_view found,
                       std::span<const std::string_view> expected);

}  // namespace rubynode::internal
