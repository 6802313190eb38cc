#include <gtest/gtest.h>

#include <string>

#include "parse/parse_document.hpp"

namespace rubynode::internal {
namespace {

class Tokens {
 public:
  explicit Tokens(std::string source) : document_(parse_with_tokens(std::move(source), {})) {}

  const TokenTable* operator->() const { return &tokens_of(*document_); }
  [[nodiscard]] std::uint32_t offset_of(std::string_view text) const {
    return static_cast<std::uint32_t>(document_->source.text().find(text));
  }
  [[nodiscard]] std::string text(const SourceToken* token) const {
    return token ? std::string(document_->source.text(token->range)) : "none";
  }
  [[nodiscard]] std::string text(std::span<const SourceToken> tokens) const {
    std::string all;
    for (const SourceToken& token : tokens) all += text(&token) + '|';
    return all;
  }

 private:
  std::shared_ptr<Document> document_;
};

std::string kinds_of(Document& document) {
  std::string all;
  for (const SourceToken& token : tokens_of(document).all()) all.append(token.kind).append(" ");
  return all;
}

TEST(TokenTable, HoldsWhatIsWrittenInTheOrderOfTheSource) {
  const Tokens tokens("f(<<A, %w[b]) # c\nx\nA\n");
  EXPECT_EQ(tokens.text(tokens->all()), "f|(|<<A|,|%w[|b|]|)|\n|x\n|A\n|");
}

TEST(TokenTable, OrdersNestedHeredocs) {
  const Tokens tokens("<<A + <<B\n#{<<C + 1}\nc\nC\nA\nB\nd");
  EXPECT_EQ(tokens.text(tokens->all()), "<<A|+|<<B|\n|#{|<<C|+|1|}|\n|c\n|C\n|A\n|B\n|d|");
}

TEST(TokenTable, SplitsAStringAroundHeredocBodies) {
  const Tokens tokens("<<A + <<B + 'x\na\nA\nB\ny'");
  EXPECT_EQ(tokens.text(tokens->all()), "<<A|+|<<B|+|'|x\n|a\n|A\n|B\n|y|'|");
}

TEST(TokenTable, FindsTokensByOffset) {
  const Tokens tokens("foo .bar(1)");
  EXPECT_EQ(tokens.text(tokens->within({1, 9})), ".|bar|(|");
  EXPECT_EQ(tokens.text(tokens->within({6, 7})), "");
  EXPECT_EQ(tokens.text(tokens->beginning_at(4)), ".");
  EXPECT_EQ(tokens.text(tokens->beginning_at(3)), "none");
  EXPECT_EQ(tokens.text(tokens->ending_at(3)), "foo");
  EXPECT_EQ(tokens.text(tokens->ending_at(4)), "none");
  EXPECT_EQ(tokens.text(tokens->before(0)), "none");
  EXPECT_EQ(tokens.text(tokens->after(11)), "none");
}

TEST(TokenTable, NeighboursSkipLineBreaksAndHeredocBodies) {
  const Tokens tokens("f(<<A + <<B.\n#{<<C +\nc\nC\n7}\nA\nb\nB\nstrip\n)");
  EXPECT_EQ(tokens.text(tokens->after(tokens.offset_of(".") + 1)), "strip");
  EXPECT_EQ(tokens.text(tokens->before(tokens.offset_of("strip"))), ".");
  EXPECT_EQ(tokens.text(tokens->after(tokens.offset_of("+\n") + 1)), "7");
  EXPECT_EQ(tokens.text(tokens->before(tokens.offset_of("7"))), "+");
  EXPECT_EQ(tokens.text(tokens->before(tokens.offset_of(")"))), "strip");
  EXPECT_EQ(tokens.text(tokens->after(tokens.offset_of("\n)"))), ")");
}

TEST(TokenTable, IsFilledInLaterWithTheOptionsOfTheParse) {
  const auto document = parse_document("a -1", {.locals = {"a"}});
  EXPECT_TRUE(document->tokens.all().empty());
  EXPECT_EQ(kinds_of(*document), "tIDENTIFIER '-' tINTEGER ");
  EXPECT_EQ(kinds_of(*parse_document("a -1", {})), "tIDENTIFIER tUMINUS_NUM tINTEGER ");
}

}  // namespace
}  // namespace rubynode::internal
