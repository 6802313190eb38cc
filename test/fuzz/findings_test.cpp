// Inputs on which a fuzzer found a fault. Each must have all the properties.

#include <gtest/gtest.h>

#include <string_view>

#include "fuzz/properties.hpp"

namespace rubynode::fuzz {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kFindings[] = {
    // Recovery waited for ever for a bracket that was closed.
    "(a, b)\1"sv,
    "begin (a, b)\1"sv,
    // The error node reached past the end.
    "=begin\n"sv,
    // Printed at the margin, these names are no names.
    " __END__"sv,
    "__END__; a"sv,
    " \xEF\xBB\xBF"sv,
    // This was printed as `$0`.
    "$6666666662"sv,
    // The regexp gained a backslash.
    "/#\\\n{/"sv,
    // The magic comments were printed twice.
    "#!coding:\rsjis ]\n"sv,
    "#!ruby -*- frozen_string_literal: true -*-\n"sv,
    // The sign kept a space that only a number needs.
    "- 0.a++ | a"sv,
    // Lowering gave `a` an argument list.
    "case a@a++<0in a;end"sv,
    // Lowering gave the `rescue` to the assignment.
    "~..a++ rescue a a"sv,
};

TEST(Findings, Parse) {
  for (const std::string_view source : kFindings) EXPECT_NO_THROW(check_parse(source)) << source;
}

TEST(Findings, RoundTrip) {
  for (const std::string_view source : kFindings) EXPECT_NO_THROW(check_round_trip(source)) << source;
}

TEST(Findings, Flow) {
  for (const std::string_view source : kFindings) EXPECT_NO_THROW(check_flow(source)) << source;
}

TEST(Findings, Edit) {
  for (const std::string_view source : kFindings) EXPECT_NO_THROW(check_edit(source)) << source;
}

}  // namespace
}  // namespace rubynode::fuzz
