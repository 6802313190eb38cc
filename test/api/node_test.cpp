#include <gmock/gmock.h>

#include <string>
#include <thread>
#include <vector>

#include "rubynode/rubynode.hpp"

namespace rubynode {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Value symbol(const std::string& name) { return Value::Symbol{{name}}; }

// The only statement, without its `newline`.
Node statement(const std::string& source, const ParseOptions& options = {}) {
  return parse(source, options).root().value().nd_next().value();
}

Node first(NodeType type, const std::string& source) {
  std::optional<Node> found;
  parse(source).root().value().each_node([&](const Node& node) {
    if (!found && node.type() == type) found = node;
  });
  return found.value();
}

std::vector<std::string> sources(const std::vector<Node>& nodes) {
  std::vector<std::string> texts;
  texts.reserve(nodes.size());
  for (const Node& node : nodes) texts.emplace_back(node.source());
  return texts;
}

// The examples of RubyNode's API text.

TEST(RubyNodeApi, AttribsHash) {
  const Node call = statement("1 + 2");
  EXPECT_EQ(Value(call).inspect(), "#<RubyNode :call>");
  const Value attributes = call.attribs_hash();
  EXPECT_EQ(attributes.inspect(), "{:recv=>#<RubyNode :lit>, :mid=>:+, :args=>#<RubyNode :array>}");
  EXPECT_EQ(attributes.at("recv").as<Node>().attribs_hash().inspect(), "{:lit=>1}");
  const Value arguments = attributes.at("args").as<Node>().attribs_hash();
  EXPECT_EQ(arguments.inspect(), "{:head=>#<RubyNode :lit>, :alen=>1, :next=>false}");
  EXPECT_EQ(arguments.at("head").as<Node>().attribs_hash().inspect(), "{:lit=>2}");
}

TEST(RubyNodeApi, TransformOfArrays) {
  const Node call = statement("1 + 2");
  EXPECT_EQ(call.transform().inspect(),
            "[:call, {:recv=>[:lit, {:lit=>1}], :mid=>:+, :args=>[:array, [[:lit, {:lit=>2}]]]}]");
  EXPECT_EQ(call.nd_args()->transform().inspect(), "[:array, [[:lit, {:lit=>2}]]]");
  EXPECT_EQ(call.nd_args()->transform({.keep_array_nodes = true}).inspect(),
            "[:array, {:head=>[:lit, {:lit=>2}], :alen=>1, :next=>false}]");
}

TEST(RubyNodeApi, TransformOfBlocks) {
  const Node block = parse("foo; bar").root().value();
  EXPECT_EQ(block.type(), NODE_BLOCK);
  EXPECT_EQ(block.transform().inspect(), "[:block, [[:vcall, {:mid=>:foo}], [:vcall, {:mid=>:bar}]]]");
  EXPECT_EQ(block.transform({.keep_block_nodes = true}).inspect(),
            "[:block, {:head=>[:vcall, {:mid=>:foo}], "
            ":next=>[:block, {:head=>[:vcall, {:mid=>:bar}], :next=>false}]}]");
  EXPECT_EQ(block.transform({.keep_newline_nodes = true}).inspect(),
            "[:block, [[:newline, {:next=>[:vcall, {:mid=>:foo}]}], "
            "[:newline, {:next=>[:vcall, {:mid=>:bar}]}]]]");
}

TEST(RubyNodeApi, IncludeNode) {
  EXPECT_EQ(parse("foo; bar").transform({.include_node = true}).inspect(),
            "[:block, [[:vcall, {:mid=>:foo, :node=>#<RubyNode :vcall>}], "
            "[:vcall, {:mid=>:bar, :node=>#<RubyNode :vcall>}]]]");
  const Node call = statement("1 + 2");
  const Value tree = call.transform({.include_node = true});
  EXPECT_EQ(tree.inspect(),
            "[:call, {:recv=>[:lit, {:lit=>1, :node=>#<RubyNode :lit>}], :mid=>:+, "
            ":args=>[:array, [[:lit, {:lit=>2, :node=>#<RubyNode :lit>}]]], :node=>#<RubyNode :call>}]");
  EXPECT_TRUE(tree.at(1).at("node").as<Node>().same_as(call));
}

TEST(RubyNodeApi, OptionsCombine) {
  const Tree tree = parse("[a]; b");
  for (unsigned bits = 0; bits < 16; ++bits) {
    const TransformOptions options = {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0, (bits & 8U) != 0};
    const std::string text = tree.transform(options).inspect();
    const auto shows = [&](const char* part) { return text.find(part) != std::string::npos; };
    EXPECT_EQ(shows("[:array, {"), options.keep_array_nodes) << text;
    EXPECT_EQ(shows("[:block, {"), options.keep_block_nodes) << text;
    EXPECT_EQ(shows("[:newline, {"), options.keep_newline_nodes) << text;
    EXPECT_EQ(shows(":node=>"), options.include_node) << text;
  }
}

TEST(RubyNodeApi, MethodAndBlockBodies) {
  EXPECT_EQ(
      statement("def foo(x)\n  @bar + x\nend").nd_defn()->transform().inspect(),
      "[:scope, {:tbl=>[:x], :rval=>false, :next=>[:block, [[:args, {:opt=>false, :rest=>-1, :cnt=>1}], "
      "[:call, {:recv=>[:ivar, {:vid=>:@bar}], :mid=>:+, "
      ":args=>[:array, [[:lvar, {:vid=>:x, :cnt=>2}]]]}]]]}]");
  const Node block = statement("proc { |x| x + 23 }");
  EXPECT_EQ(block.nd_body()->transform().inspect(),
            "[:call, {:recv=>[:dvar, {:vid=>:x}], :mid=>:+, :args=>[:array, [[:lit, {:lit=>23}]]]}]");
  EXPECT_EQ(block.nd_var()->transform().inspect(), "[:dasgn_curr, {:vid=>:x, :value=>false}]");
}

TEST(RubyNodeApi, LocalsOfTheCaller) {
  EXPECT_EQ(parse("z").transform().inspect(), "[:vcall, {:mid=>:z}]");
  EXPECT_EQ(parse("z", {.locals = {"n", "bl", "z"}}).transform().inspect(), "[:lvar, {:vid=>:z, :cnt=>4}]");
  EXPECT_THAT(parse("y = 1; y if a..b", {.locals = {"z"}}).locals(), ElementsAre("z", "y"));
}

TEST(RubyNodeApi, TheMethodOfTheCaller) {
  EXPECT_NO_THROW(parse("each { yield f(*, &) }", {.method = EnclosingMethod{.rest = true, .block = true}}));
  for (const char* const source : {"f(*)", "class A; yield; end", "def g = f(&)"})
    EXPECT_THROW(parse(source, {.method = EnclosingMethod{.block = true}}), SyntaxError) << source;
}

TEST(RubyNodeApi, BeginBlocks) {
  const std::string source = "BEGIN { p 1 }; p 2";
  const std::string head =
      "[:scope, {:tbl=>nil, :rval=>false, :next=>[:fcall, {:mid=>:p, :args=>[:array, [[:lit, "
      "{:lit=>1}]]]}]}]";
  const std::string body = "[:fcall, {:mid=>:p, :args=>[:array, [[:lit, {:lit=>2}]]]}]";
  EXPECT_EQ(parse(source).transform().inspect(), "[:prelude, {:head=>" + head + ", :body=>" + body + "}]");
  EXPECT_EQ(parse(source, {.prelude = false}).transform().inspect(), body);
  for (const bool prelude : {true, false}) {
    EXPECT_EQ(parse(source, {.prelude = prelude}).begin_blocks().value().transform().inspect(), head);
  }
  EXPECT_FALSE(parse("p 2").begin_blocks());
}

TEST(Node, FileLineAndFlags) {
  EXPECT_EQ(statement("a").file(), "(string)");
  EXPECT_EQ(statement("a").line(), 1);

  const Node node = statement("\n\nb unless a", {.file = "x.rb", .line = 40});
  EXPECT_EQ(node.file(), "x.rb");
  EXPECT_EQ(node.line(), 42);
  EXPECT_THAT(node.marks(), ElementsAre(Mark::modifier, Mark::unless));
  EXPECT_FALSE(node.has(Mark::ternary));
  const auto bit = [](Mark mark) { return std::uint64_t{1} << (28 + static_cast<unsigned>(mark)); };
  EXPECT_EQ(node.flags(), 42 | bit(Mark::modifier) | bit(Mark::unless) | std::uint64_t{NODE_IF} << 56U);

  const Node early = statement("a", {.line = -1});
  EXPECT_EQ(early.line(), -1);
  EXPECT_EQ(early.flags(), 0xFFF'FFFF | std::uint64_t{NODE_VCALL} << 56U);
}

TEST(Node, SlotsReadAsTheirKind) {
  const Node call = statement("a.b");
  EXPECT_EQ(call.u1_node()->type(), NODE_VCALL);
  EXPECT_EQ(call.u1_value(), call.u1_node().value());
  EXPECT_EQ(call.u2_id(), symbol("b"));
  EXPECT_EQ(call.u3_value(), Value::False());
  EXPECT_EQ(call.u3_id(), 0);

  const Node parameters = first(NODE_ARGS, "def f(a, b) end");
  EXPECT_EQ(parameters.u2_argc(), -1);
  EXPECT_EQ(parameters.u3_cnt(), 2);
  EXPECT_EQ(first(NODE_DEFN, "def f; end").u1_as_long(), 2);
  EXPECT_EQ(first(NODE_DEFN, "def f; end").u1_cfunc(), 2U);
  EXPECT_EQ(statement("a while b").u3_state(), 1);
  EXPECT_EQ(statement("a[0] ||= 1").u2_id(), 0);
  EXPECT_EQ(statement("a[0] &&= 1").u2_id(), 1);
  EXPECT_EQ(statement("a, * = b").u3_value(), -1);
  EXPECT_EQ(first(NODE_SCOPE, "def f(a) b = 1 end").u1_tbl().inspect(), "[:a, :b]");
}

TEST(Node, SlotsReadAsAnotherKindGiveNil) {
  const Node call = statement("a.b");
  EXPECT_EQ(call.u1_id(), Value());
  EXPECT_EQ(call.u1_tbl(), Value());
  EXPECT_EQ(call.u2_value(), Value());
  EXPECT_FALSE(call.u2_node());
  EXPECT_EQ(statement(":a").u1_id(), Value());
  EXPECT_EQ(statement("x = 1").u3_value(), Value());
  EXPECT_EQ(first(NODE_SCOPE, "def f(a) end").u1_value(), Value());
  EXPECT_EQ(first(NODE_SCOPE, "def f; end").u1_tbl(), Value());
}

TEST(Node, Aliases) {
  const Node choice = statement("a ? 1 : :b");
  EXPECT_EQ(choice.nd_cond()->nd_mid(), symbol("a"));
  EXPECT_EQ(choice.nd_body()->nd_lit(), 1);
  EXPECT_EQ(choice.nd_else()->nd_lit(), symbol("b"));
  EXPECT_EQ(statement("[1, 2, 3]").nd_next()->nd_alen(), 2);
  EXPECT_EQ(statement("@a ||= 1").nd_aid(), symbol("@a"));
  EXPECT_EQ(statement("$3").nd_nth(), 3);
}

TEST(Node, RangesAndColumns) {
  const Node call = first(NODE_CALL, "# é\n'é'; 'ü'.f(\n'ö')");
  EXPECT_EQ(call.source(), "'ü'.f(\n'ö')");
  EXPECT_EQ(call.range(), (Range{11, 24}));
  EXPECT_EQ(call.begin_position(), (Position{.line = 2, .byte_column = 6, .char_column = 5}));
  EXPECT_EQ(call.end_position(), (Position{.line = 3, .byte_column = 5, .char_column = 4}));
  EXPECT_EQ(statement("\xEF\xBB\xBFx").begin_position(), (Position{1, 0, 0}));
}

TEST(Node, HeredocBodies) {
  const Tree tree = parse("f(<<A, <<B, 's')\na#{<<C}\nc\nC\nA\nb\nB\n");
  std::vector<std::string> found;
  tree.root()->each_node([&](const Node& node) {
    if (const auto body = node.heredoc_body()) {
      found.push_back(std::string(node.source()).append(" ").append(tree.source(*body)));
    }
  });
  EXPECT_THAT(found, ElementsAre("<<A a#{<<C}\nc\nC\n", "<<C c\n", "<<B b\n"));
}

TEST(Node, ChildrenComeInSourceOrder) {
  EXPECT_THAT(sources(statement("body while cond").children()), ElementsAre("body", "cond"));
  EXPECT_THAT(sources(statement("class A < B; end").children()), ElementsAre("A", "B", testing::_));
  EXPECT_THAT(sources(statement("[a, b, c]").children()), ElementsAre("a", "b", "c"));
  EXPECT_THAT(sources(statement("{k => v, **h}").nd_head()->children()), ElementsAre("k", "v", "h"));
  EXPECT_THAT(statement("1").children(), IsEmpty());

  std::string names;
  statement("a(b).c(d) { e } if f").each_node([&](const Node& node) {
    if (node.type() == NODE_VCALL) names += node.source();
  });
  EXPECT_EQ(names, "bdef");
}

TEST(Node, StructuralEquality) {
  EXPECT_TRUE(parse("i++") == parse("i = (i + 1) # next"));
  EXPECT_TRUE(statement("b unless a") == statement("if a then else b end"));
  EXPECT_FALSE(statement("f 1") == statement("f 1.0"));
  EXPECT_FALSE(statement("a").same_as(statement("a")));
  EXPECT_TRUE(parse("") == parse("# nothing"));
  EXPECT_FALSE(parse("") == parse("nil"));
}

TEST(Tree, EmptyProgram) {
  EXPECT_FALSE(parse("").root());
  EXPECT_EQ(parse("# nothing\n").transform(), Value());
  EXPECT_THAT(parse("").locals(), IsEmpty());
}

TEST(Tree, CommentsAndData) {
  const Tree tree = parse("a # one\r\n'# no'\n# two\n__END__\nrest\n");
  ASSERT_EQ(tree.comments().size(), 2U);
  EXPECT_EQ(tree.source(tree.comments()[0]), "# one");
  EXPECT_EQ(tree.source(tree.comments()[1]), "# two");
  EXPECT_EQ(tree.source(tree.data().value()), "rest\n");
  EXPECT_FALSE(parse("a").data());
  EXPECT_EQ(tree.encoding(), "UTF-8");
  EXPECT_EQ(parse("# coding: sjis\n").encoding(), "Windows-31J");
}

TEST(Tree, RangesOutsideTheSourceAreCut) {
  const Tree tree = parse("abc");
  EXPECT_EQ(tree.source({1, 99}), "bc");
  EXPECT_EQ(tree.source({98, 99}), "");
  EXPECT_EQ(tree.source({2, 1}), "");
  EXPECT_EQ(tree.position(99), (Position{1, 3, 3}));
}

TEST(Parse, ThrowsWithDiagnostics) {
  try {
    parse("\n'é'; p if 1 then 2 else 3 end", {.file = "x.rb", .line = 10});
    FAIL() << "accepted";
  } catch (const SyntaxError& error) {
    const Diagnostic& diagnostic = error.diagnostics().front();
    EXPECT_EQ(diagnostic.id, "unexpected_token");
    EXPECT_EQ(diagnostic.range, (Range{14, 18}));
    EXPECT_THAT(diagnostic.message, testing::HasSubstr("then"));
    EXPECT_EQ(to_string(diagnostic), "x.rb:11:13: error: " + diagnostic.message);
    EXPECT_THAT(error.what(), testing::StartsWith(to_string(diagnostic)));
  }
  EXPECT_THROW(parse("i++", {.strict = true}), SyntaxError);
}

TEST(Parse, ThreadsParseAndShareTreesAtOnce) {
  const auto program = [](std::size_t seed) {
    std::string source;
    for (std::size_t line = 0; line < 200; ++line) {
      source += "v" + std::to_string(seed * line) + " = f(<<T) { |x| x++ }\né #{x / 2}\nT\n";
    }
    return source;
  };
  const Tree shared = parse(program(0));
  std::vector<Value> trees(8);
  std::vector<Position> ends(trees.size());
  std::vector<std::thread> threads;
  for (std::size_t seed = 0; seed < trees.size(); ++seed) {
    threads.emplace_back([&, seed] {
      ends[seed] = shared.position(UINT32_MAX);
      for (int round = 0; round < 5; ++round) trees[seed] = parse(program(seed)).transform();
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (std::size_t seed = 0; seed < trees.size(); ++seed) {
    EXPECT_TRUE(trees[seed] == parse(program(seed)).transform());
    EXPECT_EQ(ends[seed], (Position{601, 0, 0}));
  }
}

TEST(Parse, VeryDeepTreesNeedNoDeepStack) {
  constexpr std::size_t kDepth = 100'000;
  std::string source = "a";
  for (std::size_t level = 0; level < kDepth; ++level) source += ".b";
  std::thread([&] {
    const Tree tree = parse(source);
    std::size_t calls = 0;
    tree.root()->each_node([&](const Node& node) { calls += node.type() == NODE_CALL ? 1 : 0; });
    EXPECT_EQ(calls, kDepth);
    EXPECT_TRUE(tree == parse(source));

    Value value = tree.transform();
    const Value copy = value;
    EXPECT_TRUE(value == copy);
    EXPECT_EQ(copy.inspect().size(),
              kDepth * std::string("[:call, {:recv=>, :mid=>:b, :args=>false}]").size() +
                  std::string("[:vcall, {:mid=>:a}]").size());
    value = parse("z" + source).transform();
    EXPECT_FALSE(value == copy);
  }).join();
}

}  // namespace
}  // namespace rubynode
