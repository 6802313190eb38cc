#include "code/match/template.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/ascii.hpp"
#include "code/from_nodes/reader.hpp"
#include "code/model/equality.hpp"
#include "parse/parse_document.hpp"

namespace rubynode::internal::code {
namespace {

// Those that Ruby sets or once set, and then the aliases of its library `English`.
constexpr std::string_view kRubyGlobals[] = {"$DEBUG",
                                             "$FILENAME",
                                             "$KCODE",
                                             "$LOADED_FEATURES",
                                             "$LOAD_PATH",
                                             "$PROGRAM_NAME",
                                             "$SAFE",
                                             "$VERBOSE",
                                             "$ARGV",
                                             "$CHILD_STATUS",
                                             "$DEFAULT_INPUT",
                                             "$DEFAULT_OUTPUT",
                                             "$ERROR_INFO",
                                             "$ERROR_POSITION",
                                             "$FIELD_SEPARATOR",
                                             "$FS",
                                             "$IGNORECASE",
                                             "$INPUT_LINE_NUMBER",
                                             "$INPUT_RECORD_SEPARATOR",
                                             "$LAST_MATCH_INFO",
                                             "$LAST_PAREN_MATCH",
                                             "$LAST_READ_LINE",
                                             "$MATCH",
                                             "$NR",
                                             "$OFS",
                                             "$ORS",
                                             "$OUTPUT_FIELD_SEPARATOR",
                                             "$OUTPUT_RECORD_SEPARATOR",
                                             "$PID",
                                             "$POSTMATCH",
                                             "$PREMATCH",
                                             "$PROCESS_ID",
                                             "$RS"};

bool is_placeholder_name(std::string_view name) {
  const auto is_capital = [](char c) { return is_upper(c) || is_digit(c) || c == '_'; };
  return name.size() > 1 && name[0] == '$' && is_upper(name[1]) &&
         std::all_of(name.begin() + 1, name.end(), is_capital) &&
         std::ranges::find(kRubyGlobals, name) == std::end(kRubyGlobals);
}

std::shared_ptr<Document> parse_out_of_context(std::string text, const ParseOptions& options) {
  std::shared_ptr<Document> document = parse_with_tokens(std::move(text), options);
  const auto lacks_context = [](const Problem& problem) {
    return problem.error == Error::jump_outside_loop || problem.error == Error::retry_outside_rescue ||
           problem.error == Error::yield_outside_method || problem.error == Error::nothing_to_forward;
  };
  if (std::ranges::all_of(document->diagnostics.problems(), lacks_context)) document->diagnostics.truncate(0);
  return document;
}

}  // namespace

TemplateSource::TemplateSource(std::string_view text, const ParseOptions& options) {
  constexpr std::string_view kEscape = "\\$";
  // In a string or a regexp, `\$` is Ruby's own escape. A first parse, with blanks, shows which is which.
  std::string blanked(text);
  for (std::size_t at = 0; (at = text.find(kEscape, at)) != text.npos; ++at) blanked[at] = ' ';
  document = parse_out_of_context(blanked, options);
  if (blanked == text) return;
  std::string plain;
  for (std::uint32_t at = 0; at < text.size(); ++at) {
    if (blanked[at] != text[at] && tokens_of(*document).beginning_at(at + 1)) {
      escaped_globals.push_back(static_cast<std::uint32_t>(plain.size()));
    } else {
      plain += text[at];
    }
  }
  document = parse_out_of_context(plain, options);
}

Template::Template(const TemplateSource& source)
    : root_(&read_statements(*forest_, source.document, Reading::as_written)) {
  // This reads every object, so that nothing changes later.
  const std::vector<Object*> objects = all_of(*root_, Kind::Node);
  if (objects.size() > kMostObjects) {
    throw std::invalid_argument("a pattern or replacement may have " + std::to_string(kMostObjects) +
                                " parts at most");
  }
  for (Object* const object : objects) {
    has_extensions_ |= object->has(Mark::extension);
    object->is_placeholder = object->kind == Kind::Variable && is_placeholder_name(object->name_text()) &&
                             !std::ranges::binary_search(source.escaped_globals, object->written.range.begin);
    if (object->is_placeholder) placeholders_.push_back(object);
  }
}

Object* Template::placeholder(Object& object) {
  Object& inner = without_parentheses(object);
  return inner.is_placeholder ? &inner : nullptr;
}

Object* Template::run(Object& object) {
  Object* const value = object.kind == Kind::Splat ? object.child(field::Splat::value) : nullptr;
  return value ? placeholder(*value) : nullptr;
}

Object* Template::splat_around(Object& placeholder) {
  Object* holder = placeholder.parent;
  while (holder && holder->kind == Kind::Brace && Template::placeholder(*holder)) holder = holder->parent;
  return holder && run(*holder) ? holder : nullptr;
}

}  // namespace rubynode::internal::code
