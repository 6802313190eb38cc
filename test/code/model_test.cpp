// The classes and their fields. The examples of rstatic's reference on its trees come first, in its order.

#include <gtest/gtest.h>

#include "code/model/schema.hpp"
#include "rubynode/rubynode.hpp"

namespace rubynode::ast {
namespace {

template <typename Class>
Class quote(const char* code) {
  return to_ast(code, {.locals = {"x"}}).as<Class>();
}

IntegerLiteral number(int value) { return IntegerLiteral::make(value); }

TEST(Twins, ObjectsAreReferencesWithAParentAndACopy) {
  const auto call = quote<Call>("f(1)");
  const Call same = call;  // NOLINT(performance-unnecessary-copy-initialization)
  const Call copy = call.copy().as<Call>();
  same.set_fn("g");
  EXPECT_EQ(call.to_ruby(), "g(1)");
  EXPECT_EQ(copy.to_ruby(), "f(1)");
  EXPECT_FALSE(call.parent() || copy.parent());
  EXPECT_TRUE(copy.args()[0].parent()->same_as(copy));
  EXPECT_TRUE(copy.args()[0] == call.args()[0] && !copy.args()[0].same_as(call.args()[0]));
}

TEST(Twins, Literals) {
  const Node tau = to_ast("6.28");
  EXPECT_EQ(tau.to_ruby(), "6.28");
  EXPECT_EQ(name_of(tau.kind()), "FloatLiteral");
  EXPECT_EQ(std::get<double>(tau.as<Literal>().value()), 6.28);
  EXPECT_EQ(tau.as<FloatLiteral>().value(), 6.28);
}

TEST(Twins, VariablesAndParameters) {
  const Variable x = Variable::make("x");
  EXPECT_EQ(x.to_ruby() + x.basename() + x.name(), "xxx");
  EXPECT_FALSE(x.ssa_number());
  x.set_ssa_number(3);
  EXPECT_EQ(x.name(), "x_3");

  const Parameter bins = Parameter::make("bins", number(8));
  EXPECT_EQ(bins.to_ruby(), "bins = 8");
  EXPECT_TRUE(bins.is<Variable>() && bins.parameter_kind() == ParameterKind::optional);
  EXPECT_TRUE(bins.default_()->parent()->same_as(bins));
}

TEST(Twins, Assignments) {
  const auto assign = quote<Assign>("z = 3+2i");
  EXPECT_EQ(assign.write().as<Variable>().basename(), "z");
  EXPECT_TRUE(assign.read().as<Call>().args()[0].as<ComplexLiteral>().value() == Value::Complex{Integer(2)});
  const Variable w = Variable::make("w");
  assign.set_write(w);
  EXPECT_TRUE(w.parent()->same_as(assign));
  EXPECT_EQ(assign.to_ruby(), "w = 3+2i");
}

TEST(Twins, Calls) {
  const Call sum = Call::make("sum");
  EXPECT_TRUE(sum.args().empty());
  sum.set_args({number(4), number(6)});
  EXPECT_EQ(sum.to_ruby(), "sum(4, 6)");
  EXPECT_EQ(sum.fn(), "sum");
  EXPECT_TRUE(sum.is<Application>() && to_ast("return 1").is<Application>());
  EXPECT_TRUE(quote<Call>("->(a) { a }.(1)").receiver()->is<Function>());

  EXPECT_EQ(quote<Replacement>("x.size = 1").fn(), "size=");
  EXPECT_THROW((void)Replacement::make("size"), std::invalid_argument);
  EXPECT_TRUE(to_ast("Primitive.attr!(:leaf)").is<Internal>() &&
              to_ast("__builtin_cexpr!(1)").is<Internal>());
}

TEST(Twins, Braces) {
  const auto paren = quote<Brace>("(2 + 2)");
  EXPECT_TRUE(paren.is_paren());
  ASSERT_EQ(paren.body().size(), 1U);
  EXPECT_EQ(paren.body()[0].to_ruby(), "2 + 2");
}

TEST(Twins, FunctionsAndPrimitives) {
  const auto to_celsius = quote<Function>("def to_celsius(x)\n  (x - 32) * 5 / 9\nend");
  ASSERT_EQ(to_celsius.params().size(), 1U);
  EXPECT_EQ(to_celsius.params()[0].basename(), "x");
  EXPECT_EQ(to_celsius.body().to_ruby(), "(x - 32) * 5 / 9");
  EXPECT_FALSE(to_celsius.body().is_paren());

  const Primitive sum = Primitive::make("sum", {Parameter::make("", {}, ParameterKind::rest)});
  EXPECT_EQ(sum.fn(), "sum");
  EXPECT_EQ(sum.as<Callable>().params().size(), 1U);
}

TEST(Twins, ControlStructures) {
  const auto test = quote<If>("if x > 0\n  x = x + sqrt(x)\nend");
  EXPECT_EQ(test.condition().to_ruby(), "x > 0");
  EXPECT_EQ(test.true_().to_ruby(), "x = x + sqrt(x)");
  EXPECT_FALSE(test.false_());
  test.set_false(number(0));
  EXPECT_EQ(test.to_ruby(), "if x > 0\n  x = x + sqrt(x)\nelse\n  0\nend");

  const auto each = quote<For>("for i in 1..3 do next end");
  EXPECT_EQ(each.ivar().to_ruby() + each.iter().to_ruby(), "i1..3");
  EXPECT_TRUE(each.body().body()[0].is<Next>());
  EXPECT_FALSE(quote<While>("while x do end").is_repeat());
  const auto repeat = quote<While>("loop do break end");
  EXPECT_TRUE(repeat.is_repeat() && !repeat.condition() && repeat.body().body()[0].is<Break>());
}

TEST(Classes, EachIsInItsExampleAndRepeatsTheFieldsOfItsBase) {
  namespace code = internal::code;
  for (const code::ClassSchema& row : code::class_schemas()) {
    SCOPED_TRACE(row.name);
    const auto kind = static_cast<Kind>(&row - code::class_schemas().data());
    for (int slot = 0; slot < code::kSlots; ++slot) {
      const code::FieldSchema* const inherited = code::field_at(row.base, slot);
      EXPECT_TRUE(!inherited || inherited->name == code::field_at(kind, slot)->name);
    }
    if (row.example.empty()) continue;
    EXPECT_FALSE(parse(std::string(row.example))
                     .find_nodes<Node>([&](const Node& node) { return node.kind() == kind; })
                     .empty());
  }
}

TEST(Classes, LiteralsTakeValuesOfTheirKind) {
  EXPECT_EQ(IntegerLiteral::make(Integer("123456789012345678901234567890", 10, true)).to_ruby(),
            "-123456789012345678901234567890");
  EXPECT_EQ(FloatLiteral::make(2).to_ruby() + FloatLiteral::make(1e100).to_ruby(), "2.01e+100");
  EXPECT_EQ(RationalLiteral::make({-5, 2}).to_ruby(), "-0.05r");
  EXPECT_EQ(ComplexLiteral::make({1.5}).to_ruby(), "1.5i");
  EXPECT_EQ(StringLiteral::make({"#{a}\n"}).to_ruby(), R"("\#{a}\n")");
  EXPECT_EQ(SymbolLiteral::make({{"a b"}}).to_ruby(), R"(:"a b")");
  EXPECT_EQ(RegexpLiteral::make({{"a+"}, "i"}).to_ruby(), "/a+/i");
  EXPECT_EQ(BooleanLiteral::make(true).to_ruby() + NilLiteral::make().to_ruby(), "truenil");
  EXPECT_THROW((void)FloatLiteral::make(1 / 0.0), std::invalid_argument);
}

TEST(Editing, LeavesTheNodesAloneAndGivesNewOnes) {
  const Tree tree = rubynode::parse("def f(a) = g { a }");
  const auto method = to_ast(tree).as<MethodDef>();
  EXPECT_TRUE(method.to_node()->same_as(*tree.root()->nd_next()));
  method.body().body()[0].insert_before(to_ast("b = a"));
  EXPECT_TRUE(tree == rubynode::parse("def f(a) = g { a }"));
  EXPECT_TRUE(*method.to_node() == *rubynode::parse("def f(a); b = a; g { a }; end").root());
}

TEST(Editing, AHandleKeepsItsTreeAlive) {
  const Node one = number(1);
  quote<Call>("f()").set_args({one});
  EXPECT_EQ(one.parent()->to_ruby(), "f(1)");
}

TEST(Walking, VisitorFindNodesAndReplaceNodes) {
  struct Names : Visitor {
    bool visit(const Call& call) override {
      text += call.fn() + '(';
      return call.fn() != "skip";
    }
    void leave(const Node& node) override { text += node.is<Call>() ? ")" : ""; }
    std::string text;
  } names;
  const Program program = parse("a.b = skip(c)\nd(1, 2)\n");
  names.walk(program);
  EXPECT_EQ(names.text, "b=(a()skip())d()");
  EXPECT_EQ(program.find_nodes<IntegerLiteral>().size(), 2U);
  program.replace_nodes([](const Node& node) -> std::optional<Node> {
    if (!node.is<IntegerLiteral>()) return std::nullopt;
    return Call::make("-", {number(1)}, node);
  });
  EXPECT_EQ(program.to_ruby(), "a.b = skip(c)\nd(1 - 1, 2 - 1)\n");
}

TEST(Walking, DeepTreesAreSafe) {
  std::string sum = "1";
  for (int count = 0; count < 50'000; ++count) sum += " + a";
  const Node root = to_ast(sum);
  const Node copy = root.copy();
  EXPECT_TRUE(root == copy);
  root.find_nodes<IntegerLiteral>()[0].set_value(2);
  EXPECT_FALSE(root == copy);
  EXPECT_TRUE(root.to_ruby() == '2' + sum.substr(1));
}

}  // namespace
}  // namespace rubynode::ast
