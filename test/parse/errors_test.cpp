// What Ruby refuses although its grammar takes it, and malformed tokens.

#include <gtest/gtest.h>

#include "parse/parsing.hpp"

namespace rubynode::internal {
namespace {

void expect_errors(std::initializer_list<Example> examples) {
  for (const auto& [source, expected] : examples)
    EXPECT_EQ(errors_of(*parse_document(source, {})), expected) << source;
}

TEST(Errors, Tokens) {
  expect_errors({
      {"a \\ b", "1:3 invalid_character"},
      {"@1", "1:1 invalid_variable_name"},
      {"@@", "1:1 invalid_variable_name"},
      {"$-", "1:1 invalid_variable_name"},
      {"$01", "1:1 invalid_variable_name"},
      {"1_", "1:1 invalid_number"},
      {"1__0", "1:1 invalid_number"},
      {"09", "1:1 invalid_number"},
      {"0x", "1:1 invalid_number"},
      {".5", "1:1 invalid_number"},
      {"%z()", "1:1 invalid_percent_literal"},
      {"\"\\x\"", "1:2 invalid_escape"},
      {"\"\\C-\\C-a\"", "1:2 invalid_escape"},
      {"\"\\M-é\"", "1:2 invalid_escape"},
      {"\"\\u12\"", "1:2 invalid_unicode_escape"},
      {"\"\\u{12 z}\"", "1:2 invalid_unicode_escape"},
      {"\"\\u{110000}\"", "1:2 invalid_code_point"},
      {"\"\\ud800\"", "1:2 invalid_code_point"},
      {"?\\u{61 62}", "1:1 not_one_character"},
      {"# coding: binary\n\"\\u00e9\\xff\"", "2:8 mixed_encodings"},
      {":\"\\xff\"", "1:1 invalid_symbol"},
      {"/a/z", "1:3 unknown_regexp_option"},
      {"'a", "1:1 unterminated_string"},
      {"/a", "1:1 unterminated_regexp"},
      {"%w[a", "1:1 unterminated_list"},
      {"x = <<A\nb", "1:5 unterminated_heredoc"},
      {"a\n=begin\nb", "2:1 unterminated_document"},
      {"# coding: klingon", "1:11 unknown_encoding"},
  });
}

TEST(Errors, VoidValues) {
  expect_errors({
      {"a = return", "1:5 void_value"},
      {"f((a; return))", "1:7 void_value"},
      {"(return).a", "1:2 void_value"},
      {"return && a", "1:1 void_value"},
      {"a = if b then return else return end", "1:15 void_value"},
      {"a = begin return; rescue; return; end", "1:11 void_value"},
      {"a = begin 1; ensure return; end", "1:21 void_value"},
      {"[(a => b)]", "1:3 void_value"},
      {"a = return rescue 1", "1:5 void_value"},
      {"a += return 1 rescue 2", "1:6 void_value"},
  });
}

TEST(Errors, Assignments) {
  expect_errors({
      {"self = 1", "1:1 assignment_to_self"},
      {"nil, a = 1", "1:1 assignment_to_keyword"},
      {"__FILE__ += 1", "1:1 assignment_to_keyword"},
      {"$1 = 1", "1:1 assignment_to_match_variable"},
      {"def f; A = 1; end", "1:8 constant_in_method"},
      {"def f; a, A::B = 1; end", "1:11 constant_in_method"},
      {"a&.b, c = 1", "1:1 safe_navigation_in_targets"},
      {"a[&b] = 1", "1:1 block_in_index_assignment"},
      {"a[b: 1] += 1", "1:3 keywords_in_index_assignment"},
      {"{a?:}", "1:2 not_a_variable_name"},
  });
}

TEST(Errors, CallsAndJumps) {
  expect_errors({
      {"f(&a) {}", "1:7 two_blocks"},
      {"def f(...) = g(...) {}", "1:21 two_blocks"},
      {"def f = yield(&a)", "1:15 block_not_allowed"},
      {"def f; yield 1 do end; end", "1:16 block_not_allowed"},
      {"def f = g(*)", "1:11 nothing_to_forward"},
      {"def f(...) = g(&)", "1:16 nothing_to_forward"},
      {"def f(**) = h { |**| g(**) }", "1:24 ambiguous_forwarding"},
      {"def f(...) = yield(...)", "1:20 forwarding_to_yield"},
      {"break", "1:1 jump_outside_loop"},
      {"loop { def f = next }", "1:16 jump_outside_loop"},
      {"loop { class << a; next; end }", "1:20 jump_outside_loop"},
      {"class A; redo; end", "1:10 jump_outside_loop"},
      {"begin; rescue; ensure retry; end", "1:23 retry_outside_rescue"},
      {"yield", "1:1 yield_outside_method"},
      {"def f; class << self; yield; end; end", "1:23 yield_outside_method"},
      {"class A; return; end", "1:10 return_in_class"},
      {"class << a; return; end", "1:13 return_in_class"},
  });
}

TEST(Errors, Definitions) {
  expect_errors({
      {"def f; class A; end; end", "1:8 class_in_method"},
      {"def f = g { module A; end }", "1:13 class_in_method"},
      {"class a; end", "1:7 lower_case_class_name"},
      {"def (1).f; end", "1:5 singleton_of_literal"},
      {"def __FILE__.f; end", "1:5 singleton_of_literal"},
      {"def a=(b) = 1", "1:1 endless_setter"},
      {"def f(a, *a); end", "1:11 duplicate_parameter"},
      {"f { |a; a| }", "1:9 duplicate_parameter"},
      {"def f(A:); end", "1:7 not_a_variable_name"},
      {"def f(a = 1, b, c = 2); end", "1:17 parameter_order"},
      {"def f(a:, b); end", "1:11 parameter_order"},
      {"def f(&a, *b); end", "1:11 parameter_order"},
      {"def f(*, ...); end", "1:10 parameter_order"},
      {"f { |a = 1,| }", "1:11 parameter_order"},
      {"->(...) {}", "1:4 forwarding_in_block"},
      {"_1 = 1", "1:1 numbered_parameter_reserved"},
      {"def _2; end", "1:5 numbered_parameter_reserved"},
      {"f { |a| _1 }", "1:9 implicit_with_parameters"},
      {"f { || it }", "1:8 implicit_with_parameters"},
      {"f { _1 + it }", "1:10 it_with_numbered"},
      {"f { _1; g { _1 } }", "1:13 nested_numbered"},
      {"f { g { _1 }; _1 }", "1:15 nested_numbered"},
  });
}

TEST(Errors, Patterns) {
  expect_errors({
      {"a in [x, x]", "1:10 duplicate_pattern_variable"},
      {"a in {k: 1, k: 2}", "1:13 duplicate_pattern_key"},
      {"a in 1 | x", "1:10 capture_in_alternative"},
      {"a in {\"#{k}\": 1}", "1:7 interpolated_pattern_key"},
      {"a in {K:}", "1:7 not_a_variable_name"},
      {"a in [*x, *y]", "1:6 misplaced_pattern_splat"},
      {"a in [1, *, 2, *]", "1:6 misplaced_pattern_splat"},
      {"a in ^x", "1:7 pin_without_local"},
  });
}

TEST(Errors, OperatorsThatDoNotChain) {
  expect_errors({
      {"a == b == c", "1:8 unexpected_token"},
      {"a..b..c", "1:5 unexpected_token"},
      {"a in b in c", "1:8 unexpected_token"},
  });
}

TEST(Errors, TokensThatMeanSomethingElseThere) {
  expect_errors({
      {"def <<A\nA\nend", "1:5 unexpected_token"},
      {":<<-A\nA", "1:2 unexpected_token"},
      {"a in B(c:\n  1)", "2:3 unexpected_token"},
      {"a in [B[c:\n  1]]", "2:3 unexpected_token"},
      {"while begin a do end end; end", "1:15 unexpected_token"},
  });
}

TEST(Errors, NearMissesAreValid) {
  for (const char* source : {
           "a || return",
           "a = (return if b)",
           "a = begin return; rescue; 1; end",
           "def f; A ||= 1; end",
           "def f; class << self; A = 1; class B; end; return; end; end",
           "for a&.b in c; end",
           "break while a",
           "begin; next; end until a",
           "defined?(yield) && defined?(retry)",
           "a rescue retry",
           "class A; -> { return }; end",
           "def f(_a, _a) end",
           "def f(a = 1, ...) end",
           "def ==(a) = 1",
           "f { it; g { it } }; f { _1 }; f { _1 }",
           "a in [_, _] | _b",
           "# coding: binary\n:\"\\xff\"",
           "a < b < c",
           "a && return || b",
           "a.b (1) { }.c d",
           "a = (return rescue 1); def f = return rescue 1",
           "a = b c rescue not d",
           "loop { class A; break; end }",
           "a in {b: C(d:\n 1)}",
           "while class A; a do end; end; end",
           "while def f; a do end; end do end",
       }) {
    EXPECT_EQ(errors_of(*parse_document(source, {})), "") << source;
  }
}

}  // namespace
}  // namespace rubynode::internal
