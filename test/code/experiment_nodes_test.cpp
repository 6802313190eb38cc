// Trees that only a changed grammar builds. The tests make them by changing a parsed tree.

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace rubynode::internal::code
