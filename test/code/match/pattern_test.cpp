#include "rubynode/ast/pattern.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "rubynode/ast.hpp"
#include "rubynode/syntax_error.hpp"

namespace rubynode::ast {
namespace {

TEST(Pattern, BindsObjectsRunsAndNames) {
  const std::vector<PatternMatch> found = Pattern("$A?.$M(*$B)").find(parse("x = 1\nx.b(1, 2)\nc"));
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(std::get<Node>(found[0].bindings.at("A")).to_ruby(), "x");
  EXPECT_EQ(std::get<std::string>(found[0].bindings.at("M")), "b");
  EXPECT_EQ(std::get<std::vector<Node>>(found[0].bindings.at("B")).size(), 2U);
  EXPECT_TRUE(std::holds_alternative<std::monostate>(found[1].bindings.at("A")));
}

TEST(Pattern, RewritesWhatIsSafeAndSaysWhyNotTheRest) {
  const Node program = parse("debug(x = 1)\ndebug(2)\np x\n");
  const RewriteResult result = Pattern("debug(*$A)").rewrite(program, "");
  EXPECT_EQ(program.to_ruby(), "debug(x = 1)\np x\n");
  EXPECT_EQ(result.replaced, 1U);
  ASSERT_EQ(result.skipped.size(), 1U);
  EXPECT_THAT(result.skipped[0].reason, testing::HasSubstr("`x` on line 3"));
}

TEST(Pattern, LetsTheCallerChoose) {
  const Node program = parse("f(1)\nf(a)\n");
  Pattern("f($A)").rewrite(program, [](const PatternMatch& match) -> std::optional<std::string> {
    return std::get<Node>(match.bindings.at("A")).is<Literal>() ? std::optional("g($A)") : std::nullopt;
  });
  EXPECT_EQ(program.to_ruby(), "g(1)\nf(a)\n");
}

TEST(Pattern, RefusesFaultyText) {
  EXPECT_THROW(Pattern("f("), SyntaxError);
  EXPECT_THROW(Pattern("f").rewrite(parse("g"), "$A"), std::invalid_argument);
}

}  // namespace
}  // namespace rubynode::ast
