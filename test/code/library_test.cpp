// Code objects over every file of a real library.

#include "support/library.hpp"

#include "api/access.hpp"
#include "code/equality.hpp"
#include "code/edit.hpp"
#include "code/reader.hpp"
#include "code/snapshot.hpp"
#include "code/writer.hpp"
#include "rubynode/unparse.hpp"
#include "tree/compare.hpp"
#include "tree/walk.hpp"

namespace rubynode::internal::code {
namespace {

using Shared = std::shared_ptr<Document>;

std::string line_at(const Document& document, std::uint32_t offset) {
  return "line " + std::to_string(document.source.line(offset)) + ": " +
         std::string(document.source.text(document.source.line_range(offset)));
}

std::string text_problem(const Document& document, std::string_view text) {
  const std::string_view source = document.source.text();
  if (text == source) return "";
  const auto same =
      std::mismatch(source.begin(), source.end(), text.begin(), text.end()).first - source.begin();
  return "printed differently at " + line_at(document, static_cast<std::uint32_t>(same));
}

std::string parent_problem(Object& root) {
  for (Object* const holder : all_of(root, Kind::Node)) {
    for (int slot = 0; slot < kSlots; ++slot) {
      for (const Object* const child : holder->list(slot)) {
        if (child->parent != holder || child->slot != slot) return "a child does not know its holder";
      }
    }
  }
  return "";
}

TEST(Library, ObjectsHaveTheirHoldersAsParentsAndGiveTheSameNodesAndText) {
  expect_of_every_file([](const Shared& document) -> std::string {
    const auto forest = Forest::make();
    Object& program = read_program(*forest, document);
    if (std::string problem = text_problem(*document, write(program).text) + parent_problem(program);
        !problem.empty())
      return problem;
    const Snapshot snapshot(program);
    if (const auto difference =
            first_difference(document->root, snapshot.document()->root, Likeness::meaning))
      return "other NODEs at " + line_at(*document, difference->left ? difference->left->range.begin : 0);

    // With every object cut out of its holder's text and put back, all ranges must be exact.
    for (Object* const object : all_of(program, Kind::Node)) {
      if (object->has_text() && !object->written.bound && !object->written.lone) touch(*object);
    }
    return text_problem(*document, draft(snapshot, {}, LostComments::dropped));
  });
}

}  // namespace
}  // namespace rubynode::internal::code
