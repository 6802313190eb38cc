// Code objects over every file of a real library.

#include "support/library.hpp"

#include "api/access.hpp"
#include "code/model/equality.hpp"
#include "code/random_editor.hpp"
#include "code/to_nodes/snapshot.hpp"
#include "code/write/draft.hpp"
#include "code/write/writer.hpp"
#include "rubynode/unparse.hpp"
#include "tree/compare.hpp"
#include "tree/differences.hpp"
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

// The names in each table, in any order.
std::vector<std::vector<std::string_view>> tables_of(const Document& document) {
  std::vector<std::vector<std::string_view>> tables;
  const auto add = [&](const LocalTable* table) {
    std::vector<std::string_view>& names = tables.emplace_back();
    for (const Symbol name : table ? table->names : std::span<const Symbol>())
      names.push_back(name ? name->text : "");
    std::sort(names.begin(), names.end());
  };
  add(document.locals);
  walk(is(document.root, NODE_PRELUDE) ? document.root->u2.node() : document.root, [&](const NODE& node) {
    if (node.type == NODE_SCOPE) add(node.u1.table());
  });
  return tables;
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
      if (object->has_text() && !object->written.needs_context && !object->written.takes_one_statement)
        touch(*object);
    }
    return text_problem(*document,
                        make_draft({snapshot, places_of(*snapshot.document()), Purpose::edit}, {}).text);
  });
}

// Forwards in one file and backwards in the next, with an edit before each question.
TEST(Library, AStatementAloneGivesTheNodesThatItHasInItsTree) {
  expect_of_every_file([](const Shared& document) -> std::string {
    const auto forest = Forest::make();
    Object& program = read_program(*forest, document);
    const Snapshot whole(program);
    std::vector<Object*> calls = all_of(program, Kind::Call);
    if (document->source.text().size() % 2 == 0) std::ranges::reverse(calls);
    for (Object* const call : calls) {
      begin_edit(*call);
      if (!alike(Snapshot::around(*call)->node_of(*call), whole.node_of(*call), Likeness::spelling))
        return "other NODEs at " + line_at(*document, call->written.range.begin);
    }
    return "";
  });
}

// Without any edit's help, the printer decides whether Ruby has text for the code.
bool has_valid_text(Object& program) {
  try {
    const Snapshot snapshot(program);
    const Shared printed =
        parse_document(unparse(Access::tree(snapshot.document())),
                       {.encoding = std::string(snapshot.document()->source.encoding().name())});
    return printed->diagnostics.empty() && differences(snapshot.document()->root, printed->root, 1).empty();
  } catch (const std::invalid_argument&) {
    return false;
  }
}

struct Totals {
  int printed = 0;
  int redrafted = 0;
  int invalid = 0;
};

std::string random_edit_problem(const Shared& document, unsigned seed, Totals& totals) {
  constexpr unsigned kMostEdits = 6;
  const auto forest = Forest::make();
  Object& program = read_program(*forest, document);
  RandomEditor editor(program, seed);
  std::string edits = "seed " + std::to_string(seed) + '\n';
  for (unsigned count = 0; count <= seed % kMostEdits; ++count) edits += editor.edit();
  if (const std::string problem = parent_problem(program); !problem.empty()) return edits + problem;
  try {
    const Purpose purpose = seed % 2 == 0 ? Purpose::rewrite : Purpose::edit;
    const Writing writing = write(program, purpose);
    for (const Range comment : purpose == Purpose::rewrite ? document->comments : std::vector<Range>()) {
      const std::string_view text = document->source.text(comment);
      if (writing.text.find(text.substr(0, text.find_first_of("\r\n"))) == std::string::npos)
        return edits + "lost " + std::string(text);
    }
    ++totals.printed;
    totals.redrafted += writing.drafts > 1 ? 1 : 0;
    const Shared printed = parse_document(writing.text, {});
    if (!printed->diagnostics.empty()) return edits + printed->diagnostics.problems().front().message;
    if (!equal(program, read_program(*forest, printed))) return edits + "reads back as other objects";
    if (tables_of(*Snapshot(program).document()) != tables_of(*printed))
      return edits + "has other local tables";
    return "";
  } catch (const std::invalid_argument& error) {
    ++totals.invalid;
    // A rewrite may refuse what an edit must write.
    return seed % 2 == 1 && has_valid_text(program) ? edits + error.what() : "";
  }
}

// $RUBYNODE_SEEDS is the number of edited versions of each file.
TEST(Library, RandomEditsPrintAsTextThatParsesToTheEditedTree) {
  const char* const asked = std::getenv("RUBYNODE_SEEDS");
  const unsigned seeds = asked ? static_cast<unsigned>(std::stoul(asked)) : 1;
  Totals totals;
  expect_of_every_file([&](const Shared& document) {
    std::string problem;
    for (unsigned round = 0; round < seeds && problem.empty(); ++round)
      problem = random_edit_problem(document, static_cast<unsigned>(document->source.text().size()) + round,
                                    totals);
    return problem;
  });
  std::cout << totals.printed << " printed, " << totals.redrafted << " of them in several drafts; "
            << totals.invalid << " invalid\n";
  EXPECT_GT(totals.printed, 3 * totals.invalid);
  EXPECT_LT(totals.redrafted, totals.printed / 10);
}

}  // namespace
}  // namespace rubynode::internal::code
