#include <functional>

#include "code/handles.hpp"
#include "code/model/equality.hpp"
#include "code/random_editor.hpp"
#include "fuzz/properties.hpp"
#include "fuzz/require.hpp"
#include "rubynode/flow.hpp"

namespace rubynode::fuzz {

void check_edit(std::string_view source) {
  namespace code = internal::code;
  constexpr unsigned kMostEdits = 4;
  const auto document = parse_valid(source, false);
  if (!document) return;
  const auto forest = code::Forest::make();
  code::Object& program = code::read_program(*forest, document);
  const ast::Node handle = code::Handles::handle(program);
  require(handle.to_ruby() == source, "a program without edits prints as it was written", handle.to_ruby());

  // The text chooses the edits, so that every input is a plain Ruby file.
  const auto seed = static_cast<unsigned>(std::hash<std::string_view>()(source));
  code::RandomEditor editor(program, seed);
  std::string evidence;
  for (unsigned count = 0; count <= seed % kMostEdits; ++count) evidence += editor.edit();

  std::string text;
  try {
    text = handle.to_ruby();
  } catch (const std::invalid_argument&) {
    return;  // the edits left no valid program
  }
  const auto printed = parse_valid(text, false);
  require(printed != nullptr, "the edited program is valid", evidence + text);
  require(equal(program, code::read_program(*forest, printed)), "the text reads back as the edited objects",
          evidence + text);
  require(handle.to_ruby() == text, "printing again gives the same text", evidence + text);
  flow::to_ssa(handle);
}

}  // namespace rubynode::fuzz
