// The reasons follow the rules of added_rules.l, of which the code that gives them knows nothing.

#include <gtest/gtest.h>

#include "parse/parse_document.hpp"
#include "reasons/reasons.hpp"

namespace rubynode::internal {
namespace {

std::string reason_for(std::size_t token, const std::string& program) {
  std::vector<ScannedToken> tokens;
  const auto document = parse_document(program, {}, &tokens);
  return Reasons(document->source, tokens, [](std::string_view text) { return std::string(text); }).of(token);
}

TEST(PatchedLexer, ASpaceThatNoLongerCountsIsNoReason) {
  const std::string unary = "`-` is unary: the state after `p` is EXPR_CMDARG, and a space comes before it";
  EXPECT_EQ(reason_for(1, "p -a"), unary);
  EXPECT_EQ(reason_for(1, "p - a"), unary);
  EXPECT_EQ(reason_for(1, "p [1]"), "`[` starts an array: the state after `p` is EXPR_CMDARG");
}

TEST(PatchedLexer, ANewRuleHasItsReason) {
  EXPECT_EQ(reason_for(1, "1 ~> a"),
            "`~>` is the token tASSOC: the state after `1` is EXPR_END, not EXPR_BEG");
}

TEST(PatchedLexer, SoHasAChoiceThatAnActionMakes) {
  EXPECT_EQ(reason_for(2, "while 1 ^ 2 do end"),
            "`^` is the token '+': the state after `1` is EXPR_END, and a loop is waiting for its body");
}

}  // namespace
}  // namespace rubynode::internal
