// Syntax errors: their wording, their notes, and going on after them.

#include <gtest/gtest.h>

#include "parse/parsing.hpp"
#include "rubynode/parse.hpp"

namespace rubynode::internal {
namespace {

struct Broken {
  const char* source;
  // The line and column of each error.
  const char* places;
  const char* tree;
};

void expect_recovery(std::initializer_list<Broken> examples) {
  for (const auto& [source, places, tree] : examples) {
    const auto document = parse_document(source, {});
    std::string found;
    for (const Problem& problem : document->diagnostics.problems()) {
      found += (found.empty() ? "" : " ") + std::to_string(document->source.line(problem.range.begin)) + ':' +
               std::to_string(document->source.char_column(problem.range.begin) + 1);
    }
    EXPECT_EQ(found, places) << source;
    EXPECT_EQ(sketch(document->root), tree) << source;
  }
}

TEST(Recovery, FindsIndependentErrors) {
  expect_recovery({
      {"a(]\nb\nc + )\nd", "1:3 3:5", "{(error) b (error) d}"},
      {"1 +; 2 +; 3", "1:4 1:9", "{(error) (error) 3}"},
      {"a { 1 + }\nb { 2 + }", "1:9 2:9", "{(iter _ (error) (fcall a)) (iter _ (error) (fcall b))}"},
      {"if a\n  1 +\nelse\n  2 2\nend", "3:1 4:5", "(if a (error) {2 (error)})"},
      {"\"#{1 +}\"\n1 1", "1:7 2:3", "{(dstr \"\" [(evstr (error))]) 1 (error)}"},
      {"@1 = 2\n$ = 3\na", "1:1 2:1", "{(error) (error) a}"},
      {"a\nend\nb\n)\nc", "2:1 4:1", "{a (error) b (error) c}"},
      {"f(1\na\nself = 1", "2:1 3:1", "{(error) a (error)}"},
  });
}

TEST(Recovery, HasNoCascades) {
  expect_recovery({
      {"a + )\n-> do end", "1:5", "{(error) (lambda)}"},
      {"if a +* b\nc\nend\nd", "1:7", "{(error) d}"},
      {"begin\n  iff a then\n    b\n  end\n  c\nend", "2:9", "(begin {(fcall iff [a]) (error) c})"},
      {"begin\n  p if 1 then 2 else 3 end\nend", "2:10", "(begin {(if 1 p) (error)})"},
      {"def f(a,, b)\n  yield\n  def g = 1\n  x.end if :if\nend\nc", "1:9", "{(error) c}"},
      {"[\n1\n2\n]\na", "3:1", "{(error) 2 (error) a}"},
      {"f(1,,\n  <<A)\n) \"\nA\nb", "1:5", "{(error) b}"},
      {"f(1,,\n  2)\n  .g\nb", "1:5", "{(error) b}"},
      {"a \"b\nc \"d\"\ne \"f\"", "2:4", "{(fcall a [(str \"b\nc \")]) (error)}"},
      {"a \"b\nc \"d\"", "2:4", "{(fcall a [(str \"b\nc \")]) (error)}"},
      {"a {\n  b\nend\n", "3:1", "(error)"},
  });
}

TEST(Recovery, KeepsWhatAnUnfinishedProgramHolds) {
  expect_recovery({
      {"if a\n  b\n", "2:4", "(if a b)"},
      {"a do\n  b {\n    c\n    d(1, (2 +", "4:14", "(iter _ (iter _ {c (error)} (fcall b)) (fcall a))"},
      {"a\nb \"c", "2:3", "{a (error)}"},
  });
}

TEST(Recovery, ClosesTheScopesOfABrokenStatement) {
  expect_recovery({{"x = 1\ndef f(y,,)\nend\nx -1; y -1", "2:9",
                    "{(lasgn x 1 2) (error) (call (lvar x 2) - [1]) (fcall y [-1])}"}});
}

TEST(Recovery, GivesThePartialTreeOnlyToThoseWhoAsk) {
  EXPECT_THROW(parse("a\n)"), SyntaxError);
  const auto [tree, diagnostics] = parse_partial("a\n1 + ) 2\nb");
  ASSERT_EQ(diagnostics.size(), 1U);
  EXPECT_EQ(diagnostics[0].line, 2);
  std::string broken;
  tree.root().value().each_node(
      [&](const Node& node) { broken += node.type() == NODE_ERROR ? node.source() : ""; });
  EXPECT_EQ(broken, "1 + ) 2");
  EXPECT_EQ(parse_partial(std::string(100'000, '[')).tree.root().value().type(), NODE_ERROR);
  EXPECT_TRUE(parse_partial("a").diagnostics.empty());
}

std::string wording(const char* source) {
  const auto document = parse_document(source, {});
  const Problem& problem = document->diagnostics.problems().at(0);
  std::string text = problem.message;
  for (const Remark& note : problem.notes) {
    text += " | " + std::to_string(document->source.line(note.range.begin)) + ": " +
            note.message.substr(0, note.message.find_first_of(",:;"));
  }
  return text;
}

TEST(SyntaxErrors, NameTokensAsTheyAreTypedAndPointAtTheCause) {
  for (
      const auto& [source, expected] : std::initializer_list<Example>{
          {"1 + * 2", "syntax error, unexpected '*'"},
          {"1 name", "syntax error, unexpected 'name'"},
          {"1 'a'", "syntax error, unexpected string"},
          {"a ? b\n\n", "syntax error, unexpected end of input, expecting ':'"},
          {"p if 1 then 2 else 3 end",
           "syntax error, unexpected 'then' | 1: this 'if' was read as a modifier"},
          {"a\ndef f\n  b\n", "syntax error, unexpected end of input | 2: this 'def' is not closed"},
          {"[1,\n 2)", "syntax error, unexpected ')', expecting ']' | 1: this '[' is not closed"},
          {"f(1\ng", "syntax error, unexpected 'g', expecting ')' | 1: this '(' is not closed"},
          {"class A\n  def f\n    if a\n  end\nend\n",
           "syntax error, unexpected end of input | 1: this 'class' is not closed | 3: this 'if' may be the "
           "one that lacks its 'end'"},
          {"a = 'b\nc = 'd'",
           "syntax error, unexpected 'd' | 1: a string begins here and spans several lines"},
          {"p if a\n  1\nelse\n  2\nend",
           "syntax error, unexpected 'else' | 1: this 'if' was read as a modifier"},
          {"p if a\nb\nend", "syntax error, unexpected 'end'"},
          {"if a\nelse if b\nend",
           "syntax error, unexpected end of input | 1: this 'if' is not closed | 2: this 'if' after 'else' "
           "needs an 'end' of its own"},
          {"begin\n  a\nelse\nend",
           "syntax error, unexpected 'else', expecting 'end' | 1: this 'begin' takes one 'else'"},
          {"def f\n  BEGIN {}\nend",
           "syntax error, unexpected 'BEGIN' | 2: 'BEGIN' is only allowed as a statement at the top level"},
          {"a == b != c",
           "syntax error, unexpected '!=' | 1: '!=' cannot be chained with the operator before it"},
          {"a + == c", "syntax error, unexpected '=='"},
          {"a = 1\rb = 2\r", "syntax error, unexpected 'b' | 1: a carriage return alone does not end a line"},
          {"a \\ \n+ b",
           "invalid character in an expression | 1: a backslash continues a line only as its last character"},
          {"1 2\r\n", "syntax error, unexpected '2'"},
          {"a = 1\u00A0+ 2", "syntax error, unexpected name | 1: this is a no-break space"},
      }) {
    EXPECT_EQ(wording(source), expected) << source;
  }
}

}  // namespace
}  // namespace rubynode::internal
