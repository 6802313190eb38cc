// Trees that only a changed grammar builds. The tests make them by changing a parsed tree.

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>

#include "code/from_nodes/reader.hpp"
#include "code/handles.hpp"
#include "parse/parse_document.hpp"
#include "tree/views.hpp"

namespace rubynode::internal::code {
namespace {

ast::Node objects_of(const std::shared_ptr<Document>& document) {
  return Handles::handle(read_statements(*Forest::make(), document));
}

std::string tokens_in(const ast::Node& object, std::string_view source) {
  std::string all;
  for (auto role = 0; role <= static_cast<int>(TokenRole::end_keyword); ++role) {
    if (const auto token = object.token(static_cast<TokenRole>(role)))
      all.append(source.substr(token->begin, token->size())).append(" ");
  }
  return all;
}

TEST(ExperimentNodes, ARearrangedCallHasOnlyItsNameAndTheBracketsOfItsBlock) {
  // As the pipeline experiment builds `f(0) |> f(1) { |a| f }`.
  const std::string source = "f(0) || f(1) { |a| f }";
  const auto document = parse_with_tokens(source, {});
  const LogicalChain pipe(unwrap(document->root));
  NODE* const iter = pipe.right();
  NODE* const call = Call(iter).node();
  const Range all = pipe.node()->range;
  call->u3 = document->make(NODE_ARRAY, all, pipe.left(), Slot::of_integer(2), call->u3);
  for (NODE* const node : {iter, call}) {
    node->range = all;
    node->marks |= Mark::extension;
  }
  document->root = iter;

  const auto object = objects_of(document).as<ast::Call>();
  EXPECT_EQ(tokens_in(object, source), "f ");
  EXPECT_EQ(object.token(TokenRole::name), (Range{8, 9}));
  EXPECT_EQ(tokens_in(object.children().back(), source), "{ } | | ");
  EXPECT_EQ(object.children().back().range(), (Range{13, 22}));
}

// The object of a node whose type code objects are made not to know.
ast::Opaque as_opaque(const std::string& source) {
  const ast::Node handle = objects_of(parse_document(source, {}));
  Object& object = Handles::object(handle);
  object.kind = object.written.kind = Kind::Opaque;
  object.put_name(name_of(object.node->type), Encoding::kAscii);
  return handle.as<ast::Opaque>();
}

std::string classes_below(const ast::Node& root) {
  std::string all;
  for (const ast::Node& object : root.find_nodes()) all.append(name_of(object.kind())).append(" ");
  return all;
}

TEST(ExperimentNodes, AnOpaqueHoldsWhateverItsSlotsDo) {
  EXPECT_EQ(classes_below(as_opaque("a.b(1)")), "Opaque Call SymbolLiteral ArrayExpr IntegerLiteral ");
  EXPECT_EQ(classes_below(as_opaque("begin; a; b; end")), "Opaque Brace Call Call ");
  EXPECT_EQ(classes_below(as_opaque("module A; b; end")), "Opaque Constant Opaque Call ");
  EXPECT_EQ(classes_below(as_opaque("{**a}")), "Opaque Opaque IntegerLiteral ArrayExpr Call ");
}

TEST(ExperimentNodes, AnOpaqueGivesItsNodeBackWithEditedOperands) {
  const ast::Opaque opaque = as_opaque("a.b(1)");
  opaque.operands()[0].replace_with(ast::Variable::make("@c"));
  EXPECT_EQ(opaque.to_ruby(), "@c.b(1)");
  opaque.operands()[0].remove();
  EXPECT_THROW((void)opaque.to_node(), std::invalid_argument);
  EXPECT_THROW((void)ast::Opaque::make("call").to_node(), std::invalid_argument);
}

}  // namespace
}  // namespace rubynode::internal::code
