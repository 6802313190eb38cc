#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>
#include <stdexcept>

#include "rubynode/rubynode.hpp"

namespace rubynode {
namespace {

Value literal(const std::string& source) { return parse(source).root().value().nd_next().value().nd_lit(); }

TEST(Integer, KnowsWhetherItFits) {
  constexpr std::int64_t kLeast = std::numeric_limits<std::int64_t>::min();
  EXPECT_EQ(Integer(kLeast).to_int64(), kLeast);
  EXPECT_EQ(Integer("8000000000000000", 16, true).to_int64(), kLeast);
  EXPECT_EQ(Integer("8000000000000001", 16, true).to_int64(), std::nullopt);
  EXPECT_EQ(Integer("8000000000000000", 16).to_int64(), std::nullopt);
  EXPECT_EQ(Integer("10000000000000000", 16).to_int64(), std::nullopt);
  EXPECT_EQ(Integer("00", 8, true).to_int64(), 0);
}

TEST(Integer, ComparesAcrossRadices) {
  const Integer power("0001" + std::string(100, '0'), 2);
  EXPECT_EQ(power.to_string(), "1267650600228229401496703205376");
  EXPECT_EQ(power, Integer("1267650600228229401496703205376", 10));
  EXPECT_NE(power, Integer("1267650600228229401496703205376", 10, true));
  EXPECT_EQ(Integer("33B2E3C9FD0803CE8000000", 16, true).to_string(), "-1" + std::string(27, '0'));
  EXPECT_EQ(Integer("FF", 16), 255);
}

TEST(Integer, RefusesWhatIsNoNumber) {
  EXPECT_THROW(Integer("", 10), std::invalid_argument);
  EXPECT_THROW(Integer("8", 8), std::invalid_argument);
  EXPECT_THROW(Integer("1", 7), std::invalid_argument);
}

TEST(Value, Literals) {
  EXPECT_EQ(literal("-1_000"), -1000);
  EXPECT_EQ(literal("0x1_0000_0000_0000_0000"), Integer("18446744073709551616", 10));
  EXPECT_EQ(literal("2.5e3"), 2500.0);
  EXPECT_EQ(literal("1e999"), std::numeric_limits<double>::infinity());
  EXPECT_TRUE(std::signbit(literal("-0.0").as<double>()));
  EXPECT_EQ(literal("-1.50r"), (Value::Rational{-15, 1}));
  EXPECT_EQ(literal("100.00r"), (Value::Rational{100, 0}));
  EXPECT_EQ(literal("0x10r"), (Value::Rational{16, 0}));
  EXPECT_EQ(literal("2i"), Value::Complex{2});
  EXPECT_EQ(literal("0.5ri"), (Value::Complex{Value::Rational{5, 1}}));
  EXPECT_EQ(literal("'é'"), Value::String{"é"});
  EXPECT_EQ(literal("# coding: iso-8859-1\n'\xE9'"), (Value::String{"\xE9", "ISO-8859-1"}));
  EXPECT_EQ(literal(":'a b'"), Value::Symbol{{"a b"}});
  EXPECT_EQ(literal("/a.b/uxim"), (Value::Regexp{{"a.b"}, "mixu"}));
}

TEST(Value, InspectGivesTheLiteralBack) {
  for (const char* source :
       {"1", "-0x10000000000000000", "0.1", "-0.0", "1.0e+100", "0.001r", "-12.5r", "3r", "-2i", "1.5i",
        "1.5ri", R"("a\n\#{b}\xFF")", ":a?", ":[]=", R"(:"a b")", "/a/mi"}) {
    EXPECT_EQ(literal(source).inspect(), source);
  }
  const Value nested = Value::Hash{{"a", Value::Array{Value(), Value::False()}}, {"<", Value::Hash()}};
  EXPECT_EQ(nested.inspect(), "{:a=>[nil, false], :< => {}}");
}

TEST(Value, EqualityIsRubysEql) {
  EXPECT_NE(Value(1), Value(1.0));
  EXPECT_NE(Value(), Value::False());
  EXPECT_NE(Value(Value::String{"a"}), Value::Symbol{{"a"}});
  EXPECT_EQ(Value(Value::String{"a", "EUC-JP"}), Value::String{"a"});
  EXPECT_NE(Value(Value::String{"é", "ASCII-8BIT"}), Value::String{"é"});
  EXPECT_EQ(Value(Value::Hash{{"a", 1}, {"b", 2}}), (Value::Hash{{"b", 2}, {"a", 1}}));
  EXPECT_NE(Value(Value::Hash{{"a", 1}}), (Value::Hash{{"b", 1}}));
  EXPECT_NE(Value(Value::Array{1, 2}), (Value::Array{2, 1}));
  EXPECT_NE(Value(Value::Array{1, 2}), (Value::Array{1, 2, 3}));
}

TEST(Value, AtThrowsForWhatIsMissing) {
  const Value value = Value::Array{Value::Hash{{"a", 1}}, 2};
  EXPECT_EQ(value.at(0).at("a"), 1);
  EXPECT_THROW((void)value.at(2), std::out_of_range);
  EXPECT_THROW((void)value.at("a"), std::out_of_range);
  EXPECT_THROW((void)value.at(0).at("b"), std::out_of_range);
  EXPECT_THROW((void)value.at(1).as<double>(), std::bad_variant_access);
}

TEST(Value, TakesItsOwnPart) {
  Value value = Value::Array{Value::Array{1, 2}, 3};
  value = value.at(0);
  EXPECT_EQ(value.inspect(), "[1, 2]");
}

TEST(Value, DeepNestingAtAnyPlaceIsCopiedComparedAndDestroyed) {
  std::mt19937 random(1);
  Value value = 1;
  for (int level = 0; level < 100'000; ++level) {
    Value::Array items(3, Value::Array(1));
    items[random() % items.size()] = std::move(value);
    Value::Hash hash(1);
    hash[0] = {"key", std::move(items)};
    value = std::move(hash);
  }
  const Value copy = value;
  EXPECT_TRUE(copy == value);
  EXPECT_TRUE(copy.inspect() == value.inspect());
}

}  // namespace
}  // namespace rubynode
