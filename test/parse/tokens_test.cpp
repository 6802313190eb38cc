// The lexer's choices: keyword or modifier, unary or binary, and `++`.

#include <gtest/gtest.h>

#include "parse/parsing.hpp"

namespace rubynode::internal {
namespace {

void expect_tokens(std::initializer_list<Example> examples) {
  for (const auto& [source, expected] : examples) EXPECT_EQ(token_names(source), expected) << source;
}

TEST(Modifiers, TheTwoStylesOfIf) {
  EXPECT_EQ(token_names("if foo then bar end"),
            "keyword_if tIDENTIFIER keyword_then tIDENTIFIER keyword_end");
  EXPECT_EQ(token_names("foo if bar"), "tIDENTIFIER modifier_if tIDENTIFIER");
  EXPECT_EQ(reading("if foo then bar end"), reading("bar if foo"));
}

TEST(Modifiers, AnIfAfterAMethodNameIsNoArgument) {
  const auto document = parse_document("p if 1 then 2 else 3 end", {});
  ASSERT_EQ(errors_of(*document), "1:8 unexpected_token");
  EXPECT_EQ(document->diagnostics.problems()[0].message, "syntax error, unexpected 'then'");
}

TEST(Modifiers, TheStateDecidesForAllFive) {
  for (const std::string word : {"if", "unless", "while", "until", "rescue"}) {
    EXPECT_EQ(tokens_of("x " + word + " y")[1].name, "modifier_" + word);
    EXPECT_EQ(tokens_of("return " + word + " y")[1].name, "modifier_" + word);
    EXPECT_EQ(tokens_of("begin\n" + word + " y")[1].name, "keyword_" + word);
    EXPECT_EQ(tokens_of("f a: " + word + " y")[2].name, "keyword_" + word);
    EXPECT_EQ(tokens_of("x." + word)[2].name, "tIDENTIFIER");
    EXPECT_EQ(tokens_of("f " + word + ": 1")[1].name, "tLABEL");
  }
}

TEST(Modifiers, TheStatesBeforeThem) {
  const auto after_call = tokens_of("foo() if a");
  EXPECT_EQ(after_call[2].state, EXPR_ENDFN);
  EXPECT_EQ(after_call[3].name, "modifier_if");
  EXPECT_EQ(describe(after_call[3].state), "EXPR_BEG|EXPR_LABEL");

  const auto in_call = tokens_of("foo(if a then b end)");
  EXPECT_EQ(in_call[1].state, EXPR_BEG | EXPR_LABEL);
  EXPECT_EQ(in_call[2].name, "keyword_if");
  EXPECT_EQ(in_call[2].state, EXPR_VALUE);

  const auto after_name = tokens_of("x.foo if a");
  EXPECT_EQ(after_name[2].state, EXPR_ARG);
  EXPECT_EQ(after_name[3].name, "modifier_if");
}

TEST(Operators, UnaryOrBinary) {
  expect_tokens({
      {"1 - 2", "tINTEGER '-' tINTEGER"},
      {"foo(-1)", "tIDENTIFIER '(' tUMINUS_NUM tINTEGER ')'"},
      {"foo - 1", "tIDENTIFIER '-' tINTEGER"},
      {"foo -1", "tIDENTIFIER tUMINUS_NUM tINTEGER"},
      {"foo -a", "tIDENTIFIER tUMINUS tIDENTIFIER"},
      {"foo +1", "tIDENTIFIER tINTEGER"},
      {"foo *a, **b, &c", "tIDENTIFIER tSTAR tIDENTIFIER ',' tDSTAR tIDENTIFIER ',' tAMPER tIDENTIFIER"},
      {"foo*a ** b & c", "tIDENTIFIER '*' tIDENTIFIER tPOW tIDENTIFIER '&' tIDENTIFIER"},
      {"foo ::A::B", "tIDENTIFIER tCOLON3 tCONSTANT tCOLON2 tCONSTANT"},
      {"foo /= 2", "tIDENTIFIER tOP_ASGN tINTEGER"},
      {"(/=/)", "tLPAREN tREGEXP_BEG tSTRING_CONTENT tREGEXP_END ')'"},
      {"a.-@", "tIDENTIFIER '.' tUMINUS"},
      {"{:a=>:+}", "tLBRACE tSYMBEG tIDENTIFIER tASSOC tSYMBEG '+' '}'"},
  });
}

TEST(Operators, TheKindsOfDoAndBrace) {
  expect_tokens({
      {"a do end", "tIDENTIFIER keyword_do keyword_end"},
      {"a 1 do end", "tIDENTIFIER tINTEGER keyword_do_block keyword_end"},
      {"while a do end", "keyword_while tIDENTIFIER keyword_do_cond keyword_end"},
      {"-> do end", "tLAMBDA keyword_do_LAMBDA keyword_end"},
      {"a {{}}", "tIDENTIFIER '{' tLBRACE '}' '}'"},
      {"a (1) {}", "tIDENTIFIER tLPAREN_ARG tINTEGER ')' tLBRACE_ARG '}'"},
      {"-> {}", "tLAMBDA tLAMBEG '}'"},
  });
}

TEST(Increment, IsTheSameTreeAsAddingOne) {
  const std::string added = reading("i = 0; i = i + 1");
  EXPECT_EQ(added, "{(lasgn i 0 2) (lasgn i (call (lvar i 2) + [1]) 2)}");
  EXPECT_EQ(reading("i = 0; i += 1"), added);
  EXPECT_EQ(reading("i = 0; i++"), added);

  for (const std::string target :
       {"i", "@i", "@@i", "$i", "I", "a.b", "a&.b", "a::b", "a.B", "a[k]", "A::B", "::A"}) {
    EXPECT_EQ(reading(target + "++"), reading(target + " += 1"));
    EXPECT_EQ(reading(target + "--"), reading(target + " -= 1"));
    EXPECT_TRUE(unwrap(parse_document(target + "++", {})->root)->has(Mark::extension)) << target;
  }
}

TEST(Increment, IsRecognisedBeforeWhateverCannotStartAnOperand) {
  for (const std::string context : {"@\nb",
                                    "@\r\nb",
                                    "@ # note",
                                    "@; b",
                                    "@ \\\n if b",
                                    "@ if b",
                                    "@ unless b",
                                    "@ while b",
                                    "@ until b",
                                    "@ rescue b",
                                    "@ and b",
                                    "@ or b",
                                    "f(@)",
                                    "f(@, 1)",
                                    "[@]",
                                    "f { @ }",
                                    "\"#{@}\"",
                                    "x = @",
                                    "@ == 1",
                                    "@ != 1",
                                    "@ < 1",
                                    "@ << 1",
                                    "@ > 1",
                                    "@ * 2",
                                    "@ && b",
                                    "@ | b",
                                    "@ ? b : c",
                                    "b ? @ : c",
                                    "{@ => 1}",
                                    "if @ then b end",
                                    "if b then @ else c end",
                                    "begin @ end",
                                    "while @ do end",
                                    "@ in 1"}) {
    const auto with = [&](const char* text) {
      return std::string(context).replace(context.find('@'), 1, text);
    };
    EXPECT_EQ(reading(with("i++")), reading(with("(i += 1)"))) << context;
    EXPECT_EQ(errors_of(*parse_document(with("i--"), {})), "") << context;
  }
}

TEST(Increment, LeavesOtherRubyAlone) {
  for (const char* source :
       {"a++b",    "a ++ b", "a++ b",           "a--1",      "1++2",       "--x",           "++x",
        "a ++\nb", "1++\n2", "a()++\nb",        "[a]++\nb",  ":a++\nb",    "a?++\nb",       "nil++\nb",
        "$1++\nb", "a++(b)", "a++[b]",          "a++ {}",    "a++ -b",     "a++ !b",        "a++ :b",
        "a++ ::B", "a++ ?b", "a++ /b/",         "a++ %w[b]", "a++ ..b",    "a++ <<B\nB",    "a++ iffy",
        "a++ if?", "a+++b",  "a++ begin 1 end", "a-->{}",    "a-->\\\n{}", "a--> b do end", "\"#@a++\""}) {
    EXPECT_EQ(errors_of(*parse_document(source, {})), "") << source;
    EXPECT_EQ(reading(source), reading(source, {.strict = true})) << source;
  }
}

TEST(Increment, ChangesValidRubyInTwoCases) {
  EXPECT_EQ(reading("i++\nb", {.strict = true}), "(call i + [(call b +@)])");
  EXPECT_EQ(reading("i++\nb"), "{(lasgn i (call (lvar i 2) + [1]) 2) b}");
  EXPECT_EQ(reading("i++ if a then b end", {.strict = true}), "(call i + [(call (if a b) +@)])");
  EXPECT_EQ(reading("i++ if a then b end"), "1:10 unexpected_token");
}

TEST(Increment, IsNoRubyWhenStrict) {
  EXPECT_EQ(reading("i++", {.strict = true}), "1:2 increment_in_plain_ruby");
}

TEST(Increment, CannotChangeSelf) {
  const auto document = parse_document("self++", {});
  ASSERT_EQ(errors_of(*document), "1:1 assignment_to_self");
  EXPECT_EQ(document->diagnostics.problems()[0].message, "Can't change the value of self");
}

}  // namespace
}  // namespace rubynode::internal
