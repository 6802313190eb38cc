#include <gtest/gtest.h>

#include <initializer_list>

#include "rubynode/rubynode.hpp"
#include "unparse/printing.hpp"
#include "unparse/splice.hpp"

namespace rubynode::internal {
namespace {

using Cases = std::initializer_list<std::pair<std::string, std::string>>;

void expect_lowers(Cases cases) {
  for (const auto& [source, expected] : cases) {
    EXPECT_EQ(lower(parse(source)), expected);
    EXPECT_EQ(difference(*parsed(source), *parsed(expected, {.strict = true}), Likeness::meaning), "");
  }
}

TEST(Lower, LeavesPlainRubyAlone) {
  const std::string source = "\xEF\xBB\xBF# i++\r\nx  =  a++b ;'c++'\r\n__END__\ni++";
  EXPECT_EQ(lower(parse(source)), source);
}

TEST(Lower, ChangesOnlyTheStep) {
  expect_lowers({
      {"i=0 ;  i++  # up\r\n@a-- if  b\r\n", "i=0 ;  i += 1  # up\r\n@a -= 1 if  b\r\n"},
      {"f( 1 ).b++; a&.b--; a[ g( 1 ) ]++", "f( 1 ).b += 1; a&.b -= 1; a[g( 1 )] += 1"},
      {"a[b[i++]++]--", "a[b[i += 1] += 1] -= 1"},
      {"x = i++; \"#{n++}\"; p i++, 2", "x = i += 1; \"#{n += 1}\"; p i += 1, 2"},
      {"i++if a", "i += 1 if a"},
      {"BEGIN { $a++ }", "BEGIN { $a += 1 }"},
  });
}

TEST(Lower, AddsParenthesesWhereTheSumWouldTakeMore) {
  expect_lowers({
      {"i++ == 3", "(i += 1) == 3"},
      {"a && i++ || b", "a && (i += 1) || b"},
      {"i++ rescue 0", "(i += 1) rescue 0"},
  });
}

TEST(Lower, KeepsLineNumbers) {
  expect_lowers({
      {"a\n  .b++\nc", "a.b += 1\\\n\nc"},
      {"a[1,\r\n  2]++\r\nc", "a[1, \\\r\n2] += 1\r\nc"},
      {"a[f {\n  b\n}]++", "a[f {\n  b\n}] += 1"},
  });
}

TEST(Lower, LeavesHeredocsWhole) {
  expect_lowers({
      {"<<A\n  #{n++}\nA\n", "<<A\n  #{n += 1}\nA\n"},
      {"a[<<A]++\n#{n++}\nA\n", "a[<<A] += 1\n#{n += 1}\nA\n"},
      {"a[<<A,\n#{n++}\nA\n2]++\n", "a[<<A, \\\n#{n += 1}\nA\n2] += 1\n"},
  });
}

// What a grammar experiment would do for `x |> f(y)`, with `>>` in the place of `|>`.
std::string lower_pipelines(const std::string& source) {
  const auto document = parsed(source);
  walk(document->root, [&](NODE& node) {
    if (node.type != NODE_CALL || node.u2.symbol() != names::shift_right) return;
    const NODE* const call = node.u3.node()->u1.node();
    NODE* const list = document->make(NODE_ARRAY, node.range, node.u1, Slot::of_integer(1), call->u3);
    node = {NODE_FCALL, Mark::extension, node.range, {}, call->u2, list};
  });
  return splice(*document, [](const NODE& node) { return node.has(Mark::extension); });
}

TEST(Lower, NeedsNothingButTheMarkForANewRule) {
  EXPECT_EQ(lower_pipelines("p  a+b >> f( 'y' ) >> g # end"), "p  g(f(a+b, 'y')) # end");
  EXPECT_EQ(lower_pipelines("x >>\n  f(1) >>\n  g(2)\nz"), "g(f(x, \\\n1), \\\n2)\nz");
}

TEST(Splice, PutsKeptTextInParenthesesWhereItsNewPlaceNeedsThem) {
  const auto multiplied = [](const std::string& source) {
    const auto document = parsed(source);
    NODE* const logical = unwrap(document->root);
    NODE* const list = document->make(NODE_ARRAY, logical->range, logical->u2, Slot::of_integer(1));
    *logical = {NODE_CALL, {}, logical->range, logical->u1, names::times, list};
    return splice(*document, [logical](const NODE& node) { return &node == logical; });
  };
  EXPECT_EQ(multiplied("a+b and c**d"), "(a+b) * c**d");
  EXPECT_EQ(multiplied("f  1 and g( 2 )"), "(f  1) * g( 2 )");
  EXPECT_EQ(multiplied("a**b=1 and c=2"), "(a**b=1) * c=2");
}

}  // namespace
}  // namespace rubynode::internal
